package liarsdice_test

import (
	"encoding/json"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	ld "github.com/liarsdice/liarsdice"
)

func TestHand(t *testing.T) {
	h := hand(6, 2, 1, 4, 2)
	assert.True(t, h == hand(1, 2, 2, 4, 6))
	assert.Equal(t, []ld.Face{1, 2, 2, 4, 6}, h.Faces())
	assert.Equal(t, 5, h.Len())
	for f, want := range map[ld.Face]int{1: 1, 2: 2, 3: 0, 0: 0, 7: 0, 9: 0, 10: 0, -6: 0, math.MinInt + 1: 0} {
		assert.Equal(t, want, h.Count(f), f)
	}
	for _, faces := range [][]ld.Face{{0}, {7}, {-1}, {257}, {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1}} {
		assert.ErrorIs(t, errorOf(ld.NewHand(faces...)), ld.ErrInvalidHand, faces)
	}
}

func TestHandJSON(t *testing.T) {
	assert.Equal(t, "[[1,2,2,6],[]]", string(must(json.Marshal([]ld.Hand{hand(2, 6, 2, 1), {}}))))
	h := hand(5)
	require.NoError(t, json.Unmarshal([]byte("[6, 1]"), &h))
	require.NoError(t, json.Unmarshal([]byte("null"), &h))
	for _, text := range []string{`[7]`, `[1,null]`, `[1.5]`, `["1"]`, `"AQI="`, `{}`, `[1,1,1,1,1,1,1,1,1,1,1]`} {
		assert.ErrorIs(t, json.Unmarshal([]byte(text), &h), ld.ErrInvalidHand, text)
	}
	assert.Equal(t, hand(1, 6), h)
}
