package liarsdice_test

import (
	"encoding/json"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	ld "github.com/liarsdice/liarsdice"
)

func drawFaces(t *rapid.T) []ld.Face {
	return rapid.SliceOfN(rapid.SampledFrom([]ld.Face{1, 2, 3, 4, 5, 6}), 0, 10).Draw(t, "faces")
}

func TestAHandAgreesWithAPlainList(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		faces := drawFaces(t)
		h, counts := hand(faces...), map[ld.Face]int{}
		for _, f := range faces {
			counts[f]++
		}
		slices.Sort(faces)
		require.True(t, h == hand(faces...))
		require.Equal(t, faces, h.Faces())
		require.Equal(t, len(faces), h.Len())
		for _, f := range []ld.Face{1, 2, 3, 4, 5, 6, 0, 7, 9, 10, -6, math.MinInt + 1} {
			require.Equal(t, counts[f], h.Count(f), f)
		}
	})
}

func TestNewHandRefusesWhatNoHandHolds(t *testing.T) {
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
