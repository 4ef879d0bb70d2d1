package liarsdice_test

import (
	"bytes"
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"strings"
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
		other := drawFaces(t)
		slices.Sort(other)
		require.True(t, h.Equal(hand(faces...)))
		require.Equal(t, slices.Equal(faces, other), h.Equal(hand(other...)))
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
	for _, text := range []string{"\ufeff[2, 3]", "\ufeff\"[2 3]\""} {
		var marked ld.Hand
		assert.NoError(t, marked.UnmarshalJSON([]byte(text)))
		assert.Equal(t, hand(2, 3), marked, text)
	}
	require.NoError(t, json.Unmarshal([]byte("[6, 1]"), &h))
	require.NoError(t, json.Unmarshal([]byte("null"), &h))
	for _, text := range []string{`[7]`, `[1,null]`, `[1.5]`, `["1"]`, `"AQI="`, `"12"`, `"[1 7]"`, `{}`, `[1,1,1,1,1,1,1,1,1,1,1]`} {
		assert.ErrorIs(t, json.Unmarshal([]byte(text), &h), ld.ErrInvalidHand, text)
	}
	assert.Equal(t, hand(1, 6), h)
}

func TestAHandSurvivesTextBinaryAndMapKeys(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		h, fromText, fromBinary := hand(drawFaces(t)...), hand(3), hand(3)
		require.NoError(t, fromText.UnmarshalText(must(h.MarshalText())))
		require.NoError(t, fromBinary.UnmarshalBinary(must(h.MarshalBinary())))
		require.Equal(t, []ld.Hand{h, h}, []ld.Hand{fromText, fromBinary})

		var counts map[ld.Hand]int
		require.NoError(t, json.Unmarshal(must(json.Marshal(map[ld.Hand]int{h: 7})), &counts))
		require.Equal(t, map[ld.Hand]int{h: 7}, counts)
	})
}

func TestTheTextAndBinaryOfAHand(t *testing.T) {
	want := hand(6, 2, 1, 2)
	assert.Equal(t, "[1 2 2 6]", string(must(want.MarshalText())))
	assert.Equal(t, []byte{1, 2, 2, 6}, must(want.MarshalBinary()))
	for _, text := range []string{"6212", "6, 2,1 2", "\n [2126]\t", "\ufeff[1 2 2 6]\r\n"} {
		var h ld.Hand
		assert.NoError(t, h.UnmarshalText([]byte(text)))
		assert.Equal(t, want, h, text)
	}

	h := want
	for text, cause := range map[string]string{
		"10": "no die shows 0", "9": "no die shows 9", "11111111111": "at most 10 dice",
		"[1 2": "is no hand", "1 2]": "is no hand", "[1][2]": "is no hand", "[": "is no hand", "-1": "is no hand", "1.2": "is no hand", "x": "is no hand",
		"1\x002": "is no hand", "1\x1b2": "is no hand", "\x0012": "is no hand", "12\x00": "is no hand",
	} {
		err := h.UnmarshalText([]byte(text))
		assert.Equal(t, ld.ErrInvalidHand, codeOf(err), text)
		assert.ErrorContains(t, err, cause)
	}
	for _, data := range [][]byte{{1, 0}, {7}, {'1'}, bytes.Repeat([]byte{1}, 11)} {
		assert.ErrorIs(t, h.UnmarshalBinary(data), ld.ErrInvalidHand, data)
	}
	assert.Equal(t, want, h)
}

func TestAHugeHandIsRefusedWithoutACopy(t *testing.T) {
	h, ones := hand(5), strings.Repeat("1", 4<<20)
	intoView := func(data []byte) error { return json.Unmarshal(data, &ld.View{}) }
	for name, c := range map[string]struct {
		read       func([]byte) error
		text, want string
	}{
		"text":            {h.UnmarshalText, ones, "at most 65536 bytes"},
		"binary":          {h.UnmarshalBinary, ones, "at most 10 dice"},
		"JSON string":     {h.UnmarshalJSON, `"[` + ones + `]"`, "at most 65536 bytes"},
		"JSON number":     {h.UnmarshalJSON, `[` + ones + `]`, "at most 65536 bytes"},
		"a view's string": {intoView, `{"hand":"[` + ones + `]"}`, "at most 65536 bytes"},
		"a view's list":   {intoView, `{"hand":[` + ones + `]}`, "at most 65536 bytes"},
		"a map key":       {func(data []byte) error { return json.Unmarshal(data, &map[ld.Hand]int{}) }, `{"[` + ones + `]":1}`, "at most 65536 bytes"},
	} {
		data := []byte(c.text)
		var err error
		assert.Less(t, bytesAllocated(func() { err = c.read(data) }), len(ones)/4, name)
		assert.Equal(t, ld.ErrInvalidHand, codeOf(err), name)
		assert.ErrorContains(t, err, c.want, name)
	}
	assert.Equal(t, hand(5), h)
}

func TestAHandMayFill64KiB(t *testing.T) {
	text := "[4" + strings.Repeat(" ", 64<<10-3) + "]"
	for _, read := range []func(*ld.Hand, []byte) error{(*ld.Hand).UnmarshalText, (*ld.Hand).UnmarshalJSON} {
		var h ld.Hand
		assert.NoError(t, read(&h, []byte(text)))
		assert.Equal(t, hand(4), h)
		assert.ErrorIs(t, read(&h, []byte(text+" ")), ld.ErrInvalidHand)
	}
}

// go-cmp panics at an unexported field, unless its type has an Equal method.
func TestGoCmpCanCompareTheGameAndItsData(t *testing.T) {
	var check func(reflect.Type)
	check = func(typ reflect.Type) {
		switch equal, hasEqual := typ.MethodByName("Equal"); {
		case hasEqual:
			assert.Equal(t, reflect.FuncOf([]reflect.Type{typ, typ}, []reflect.Type{reflect.TypeFor[bool]()}, false), equal.Type)
		case typ.Kind() == reflect.Struct:
			for _, field := range reflect.VisibleFields(typ) {
				assert.True(t, field.IsExported(), "%v has the field %s, and no Equal", typ, field.Name)
				check(field.Type)
			}
		case typ.Kind() == reflect.Slice, typ.Kind() == reflect.Pointer:
			check(typ.Elem())
		}
	}
	for _, typ := range []reflect.Type{
		reflect.TypeFor[ld.Game](), reflect.TypeFor[ld.Record](), reflect.TypeFor[ld.View](), reflect.TypeFor[ld.MoveError](),
	} {
		check(typ)
	}
}
