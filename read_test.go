package liarsdice_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	ld "github.com/liarsdice/liarsdice"
)

const handWritten = `{
  "format": 1,
  "players": ["red", "blé🎲"],
  "rules": {"wild": 1},
  "first": 0,
  "rounds": [
    {"hands": [[1, 2], [3, 4]], "moves": [
      {"seat": 0, "action": "bid", "bid": {"quantity": 2, "face": 3}},
      {"seat": 1, "action": "challenge"}]},
    {"hands": [[5, 6], [6]], "moves": []}
  ]
}`

func read(text string) (ld.Record, error) { return ld.ReadRecord(strings.NewReader(text)) }

func edited(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(handWritten) }

func TestFilesAsOtherToolsSaveThem(t *testing.T) {
	var want ld.Record
	require.NoError(t, json.Unmarshal([]byte(handWritten), &want))
	for name, text := range map[string]string{
		"clean":       handWritten,
		"BOM":         "\ufeff" + handWritten,
		"CRLF":        edited("\n", "\r\n") + "\r\n",
		"CR and tabs": edited("\n", "\r", " ", "\t"),
		"no space":    edited("\n", "", " ", ""),
		"key order":   edited(`"format": 1,`, "", "\n}", `, "format": 1}`, `"quantity": 2, "face": 3`, `"face": 3, "quantity": 2`),
		"key case":    edited("format", "Format", "rounds", "ROUNDS", "quantity", "Quantity"),
		"dice order":  edited("[1, 2]", "[2, 1]"),
		"escapes":     edited("é🎲", `\u00E9\ud83c\udfb2`, `"seat"`, `"s\u0065at"`),
		"floats":      edited(": 1", ": 1.0", "[6]", "[6.00]"),
		"zeros":       edited(`"wild": 1`, `"wild": 1, "sides": 0, "raise": ""`, `"challenge"`, `"challenge", "bid": {"quantity": 0, "face": 0}`),
	} {
		rec, err := read(text)
		assert.NoError(t, err, name)
		assert.Equal(t, want, rec, name)
	}
}

func TestMalformedFilesNameThePlaceAndTheCause(t *testing.T) {
	for _, c := range [][2]string{
		{edited(`"face": 3`, `"face": 3, "wild": 1`), `line 8, column 76 (round 1, move 1, "bid"): the key "wild" is unknown`},
		{edited(`"first": 0`, `"first": 0, "FIRST": 1`), `the key "FIRST" is repeated`},
		{edited(`"wild": 1`, `"wild": 1, "wild": 1`), `("rules"): the key "wild" is repeated`},
		{edited(`, "bid": {"quantity": 2, "face": 3}`, ""), `(round 1, move 1): the key "bid" is missing`},
		{edited(`[6]`, `[7]`), `(round 2, "hands"): no die shows 7`},
		{edited(`[6]`, `[1,1,1,1,1,1,1,1,1,1,1]`), "more than 10 items"},
		{edited(`[[5, 6], [6]]`, `[[], []]`), "(round 2): no hand has any dice"},
		{edited(`"moves": []`, `"moves": null`), `(round 2, "moves"): expected a list, found null`},
		{edited(`"red"`, `null`), "expected a string, found null"},
		{edited(`"red"`, `0`), "expected a string, found a number"},
		{edited(`"red"`, `9`), "expected a string, found a number"},
		{edited(`"red"`, `'red'`), `expected a string, found "'"`},
		{edited(`"wild": 1`, `"wild": true`), `("rules", "wild"): expected a whole number, found "t"`},
		{edited(`"first": 0`, `"first": "0"`), `expected a whole number, found a string`},
		{edited(`"first": 0`, `"first": 0.5`), "0.5 is not a plain whole number"},
		{edited(`"first": 0`, `"first": 1e0`), "not a plain whole number"},
		{edited(`"first": 0`, `"first": 1.`), "not a plain whole number"},
		{edited(`"first": 0`, `"first": 01`), "not a plain whole number"},
		{edited(`"first": 0`, `"first": +1`), "not a plain whole number"},
		{edited(`"first": 0`, `"first": 18446744073709551616`), "out of range"},
		{edited(`"first": 0`, `"first" 0`), "expected a colon"},
		{edited(`"first": 0,`, `"first": 0`), "expected a comma or }"},
		{edited(`"wild": 1`, `"wild": 1,`), "expected a key"},
		{edited(`[6]`, `[6,]`), "expected a whole number"},
		{edited("é", "\xe9"), `("players"): the string is not valid UTF-8`},
		{edited("é", strings.Repeat("e", 5000)), "longer than 4096 bytes"},
		{edited("first", strings.Repeat("e", 4096)), "is unknown"},
		{edited("first", strings.Repeat("e", 4097)), "longer than 4096 bytes"},
		{edited("é", "\n"), "expected the closing quote"},
		{edited("é", `\x`), "escape"},
		{edited("é", `\ud83c`), "surrogate"},
		{edited("é", `\\ufffd\udfb2`), "surrogate"},
		{handWritten + "{}", "line 12, column 2: there is trailing data"},
		{"\xff\xfe{\x00}\x00", "UTF-16"},
		{"\x00{\x00}", "UTF-16"},
		{"", "empty"},
		{"[]", "expected an object"},
		{edited(`"format": 1`, `"format": 0`), "no format 0"},
		{`{"format": 2, "table": `, "format 2 is newer"},
		{`{"table": [{"format": 1}], "format": 3}`, "format 3 is newer"},
	} {
		rec, err := read(c[0])
		assert.Equal(t, ld.ErrInvalidRecord, codeOf(err), c[1])
		assert.ErrorContains(t, err, c[1])
		assert.Zero(t, rec)
	}
}

func TestAnEscapedReplacementCharacterIsText(t *testing.T) {
	assert.Equal(t, "\ufffd\ufffd", must(read(edited("red", `\uFFFD`+"\ufffd"))).Players[0])
}

func TestEveryKeyIsRequiredOutsideRules(t *testing.T) {
	var doc map[string]json.RawMessage
	require.NoError(t, json.Unmarshal([]byte(handWritten), &doc))
	for key, value := range doc {
		delete(doc, key)
		assert.ErrorContains(t, errorOf(read(string(must(json.Marshal(doc))))), `"`+key+`" is missing`)
		doc[key] = value
	}
	for _, text := range []string{`"hands": [[5, 6], [6]],`, `, "moves": []`, `"seat": 1,`, `, "action": "challenge"`, `"quantity": 2,`, `, "face": 3`} {
		assert.ErrorContains(t, errorOf(read(edited(text, ""))), "is missing", text)
	}
}

func TestACutOffFileIsNeverAGame(t *testing.T) {
	text := edited("red", `r\u0065d`)
	for n := 1; n < len(text); n++ {
		assert.ErrorContains(t, errorOf(read(text[:n])), "cut off", n)
	}
}

type endlessSpace struct{}

func (endlessSpace) Read(p []byte) (int, error) {
	return copy(p, bytes.Repeat([]byte(" "), len(p))), nil
}

func TestReadRecordStopsAt16MiB(t *testing.T) {
	padded := func() io.Reader { return io.MultiReader(strings.NewReader(handWritten), endlessSpace{}) }
	assert.NoError(t, errorOf(ld.ReadRecord(io.LimitReader(padded(), 16<<20))))
	assert.ErrorContains(t, errorOf(ld.ReadRecord(padded())), "16 MiB")
}

func TestReadRecordPassesOnTheReadersError(t *testing.T) {
	boom := errors.New("boom")
	_, err := ld.ReadRecord(io.MultiReader(strings.NewReader(handWritten), iotest.ErrReader(boom)))
	assert.Equal(t, ld.ErrInvalidRecord, codeOf(err))
	assert.ErrorIs(t, err, boom)
	assert.ErrorIs(t, errorOf(ld.ReadRecord(nil)), ld.ErrInvalidRecord)
}

func TestAHugeMalformedFileCostsLittle(t *testing.T) {
	const head = `{"format":1,"players":["a","b"],"rules":{},"first":0,"rounds":[`
	for name, parts := range map[string][3]string{
		"empty rounds":   {head, `{},`, `{}]}`},
		"rounds of none": {head, `{"hands":[],"moves":[]},`, `{}]}`},
		"late fault":     {head, `{"hands":[[1]],"moves":[]},`, `{}]}`},
		"empty moves":    {head + `{"hands":[[1],[1]],"moves":[`, `{},`, `{}]}]}`},
		"one hand":       {head + `{"hands":[[`, `1,`, `1]]}]}`},
		"players":        {`{"players":[`, `"",`, `""]}`},
		"one key":        {`{"`, `k`, `":1}`},
		"escaped key":    {`{"`, `kkkkkkkk\n`, `":1}`},
		"one number":     {`{"format":`, `1`, `}`},
		"brackets":       {head, `[`, ``},
	} {
		text := parts[0] + strings.Repeat(parts[1], 15<<20/len(parts[1])) + parts[2]
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := read(text)
		runtime.ReadMemStats(&after)
		require.ErrorIs(t, err, ld.ErrInvalidRecord, name)
		assert.Less(t, len(err.Error()), 200, name)
		assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(256<<20), name)
		t.Log(name, (after.TotalAlloc-before.TotalAlloc)>>20, "MiB")
	}
}

// Whatever is read is what encoding/json reads, and whatever replays is the game
// that the file says.
func FuzzRecord(f *testing.F) {
	f.Add([]byte(handWritten))
	f.Add(save(threeRounds()))
	for _, file := range must(filepath.Glob("testdata/format1/*.json")) {
		f.Add(must(os.ReadFile(file)))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		rec, err := ld.ReadRecord(bytes.NewReader(data))
		if err != nil {
			require.Equal(t, ld.ErrInvalidRecord, codeOf(err))
			return
		}
		data = bytes.TrimPrefix(data, []byte("\ufeff"))
		require.True(t, json.Valid(data))
		var lax ld.Record
		if json.Unmarshal(data, &lax) == nil { // it refuses 4.0 for an int
			require.Equal(t, lax, rec)
		}
		g, err := ld.Replay(rec, ld.Seeded(1))
		if err != nil {
			require.Equal(t, ld.ErrInvalidRecord, codeOf(err))
			return
		}
		require.Equal(t, rec.Rounds, g.Record().Rounds[:len(rec.Rounds)])
		require.True(t, g.Equal(must(load(save(g), nil))))
	})
}
