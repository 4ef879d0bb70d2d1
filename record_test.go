package liarsdice_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	ld "github.com/liarsdice/liarsdice"
)

func save(g ld.Game) []byte { return must(json.Marshal(g.Record())) }

func load(data []byte, rng ld.RNG) (ld.Game, error) {
	rec, err := ld.ReadRecord(bytes.NewReader(data))
	if err != nil {
		return ld.Game{}, err
	}
	return ld.Replay(rec, rng)
}

func TestSaveAtAnyMoveLoadAndGoOn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := drawConfig(t)
		name := rapid.OneOf(rapid.StringN(1, -1, 256), rapid.SampledFrom([]string{`"a"`, "a\nb", `\ufffd`, "\ufffd", "\\\ufffd", "李", "🎲", "<&>\u2028"}))
		c.Players = rapid.SliceOfNDistinct(name, len(c.Players), len(c.Players), rapid.ID).Draw(t, "names")
		states := drawStates(t, c)
		g, end := oneOf(t, "saved", states...), states[len(states)-1]

		loaded := must(load(save(g), c.RNG))
		require.True(t, loaded.Equal(g))
		require.Equal(t, snapshot(g), snapshot(loaded))
		require.Equal(t, c.Players, loaded.Record().Players)
		require.True(t, must(loaded.Apply(end.Moves()[g.Step():]...)).Equal(end))
		require.NoError(t, g.Record().Verify(c.RNG))
	})
}

func TestAReplayStepsThroughWithAnyRNG(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		states := drawStates(t, drawConfig(t))
		end := states[len(states)-1]
		replayed := must(ld.Replay(end.Record(), oneOf(t, "other", nil, ld.Seeded(99), ld.RNG(ld.RNGFunc(nil)))))
		step := between(t, "step", 0, end.Step())
		g := found(replayed.At(step))
		require.True(t, g.Equal(states[step]))
		require.True(t, must(g.Apply(end.Moves()[step:]...)).Equal(end))
	})
}

func TestSavingKeepsTheTurn(t *testing.T) {
	assert.Equal(t, ld.Seat(1), must(load(save(after(twoHands(), "3 fours")), nil)).Turn())
}

// threeRounds has red out after round 1, and round 3 in play.
func threeRounds() ld.Game {
	g := dealt(ld.Rules{Sides: 4}, "1 22 33", "- 12 34", "- 1 44")
	return after(g, "2 ones", "liar", "3 fours", "liar", "1 one")
}

func TestABranchOfAReplayAsksTheRNGOnlyForHandsThatDiffer(t *testing.T) {
	rng := ld.Seeded(3)
	g := after(found(must(ld.Replay(threeRounds().Record(), rng)).At(0)), "1 one", "liar") // now blue loses
	assert.Equal(t, must(rng.Roll(throw(2, 0, 1, 4))), g.Hand(0))
	assert.Equal(t, must(rng.Roll(throw(2, 1, 1, 4))), g.Hand(1))
	assert.Equal(t, hand(3, 4), g.Hand(2))
}

func TestARecordMayStopAtTheMoveThatEndsARound(t *testing.T) {
	c := ld.Config{Players: names[:2], RNG: ld.Seeded(1)}
	g := after(must(ld.New(c)), "1 one", "liar")
	rec := g.Record()
	rec.Rounds = rec.Rounds[:1]
	assert.True(t, must(ld.Replay(rec, c.RNG)).Equal(g))
	assert.NoError(t, rec.Verify(c.RNG))
	_, err := ld.Replay(rec, ld.RNGFunc(nil))
	assert.Equal(t, ld.ErrInvalidRecord, codeOf(err))
	assert.ErrorIs(t, err, ld.ErrRollFailed)
}

func TestAGameOverAStreamReplaysAndVerifies(t *testing.T) {
	stream := func() ld.RNG {
		source := rand.NewPCG(1, 2)
		return ld.RNGFunc(func(t ld.Throw) (ld.Hand, error) { return ld.Seeded(source.Uint64()).Roll(t) })
	}
	g := randomPlay(must(ld.New(ld.Config{Players: names[:3], RNG: stream()})), rand.NewPCG(3, 4))
	assert.True(t, must(load(save(g), nil)).Equal(g))
	assert.NoError(t, g.Record().Verify(stream()))
}

func TestEqualSeesEveryDifference(t *testing.T) {
	for _, start := range []ld.Game{twoHands(), after(twoHands(), "1 one")} {
		for name, edit := range map[string]func(*ld.Record){
			"name":  func(r *ld.Record) { r.Players[1] = "azure" },
			"rules": func(r *ld.Record) { r.Rules.Wild = 6 },
			"hand":  func(r *ld.Record) { r.Rounds[0].Hands[1] = hand(1, 1, 1, 1, 1) },
			"first": func(r *ld.Record) { r.First, r.Rounds[0].Moves = 1, nil },
			"move":  func(r *ld.Record) { r.Rounds[0].Moves = []ld.Move{must(ld.ParseMove(0, "1 two"))} },
		} {
			rec := start.Record()
			edit(&rec)
			assert.False(t, start.Equal(must(ld.Replay(rec, nil))), name)
		}
	}
}

func TestReplayNamesTheRoundOfAFault(t *testing.T) {
	for want, edit := range map[string]func(*ld.Record){
		"format 2 is newer":  func(r *ld.Record) { r.Format = 2 },
		"no format 0":        func(r *ld.Record) { r.Format = 0 },
		"^Rules.Sides is 9":  func(r *ld.Record) { r.Rules.Sides = 9 },
		"^First is 3":        func(r *ld.Record) { r.First = 3 },
		"round 1 is missing": func(r *ld.Record) { r.Rounds = nil },

		"^round 1: .*length 0":         func(r *ld.Record) { r.Rounds[0].Hands = nil },
		"^round 1: .* is 0":            func(r *ld.Record) { r.Rounds[0].Hands[1] = hand() },
		"^round 1: .*face above 4":     func(r *ld.Record) { r.Rounds[0].Hands[0] = hand(5) },
		"^round 2: .*face above 4":     func(r *ld.Record) { r.Rounds[1].Hands[1] = hand(1, 5) },
		"^round 2: seat 0 .*of 1,.* 0": func(r *ld.Record) { r.Rounds[1].Hands[0] = hand(1) },
		"^round 3: seat 1 .*of 2,.* 1": func(r *ld.Record) { r.Rounds[2].Hands[1] = hand(1, 1) },
		"^round 2: .*hands is 2":       func(r *ld.Record) { r.Rounds[1].Hands = r.Rounds[1].Hands[:2] },
		"^round 2: .*hands is 4":       func(r *ld.Record) { r.Rounds[1].Hands = append(r.Rounds[1].Hands, hand()) },

		"^round 2, move 1: .*not on turn": func(r *ld.Record) { r.Rounds[1].Moves[0].Seat = 2 },
		"^round 2, move 2: .*no bid":      func(r *ld.Record) { r.Rounds[1].Moves[1].Bid = bid(1, 1) },
		"^round 3: round 2 has not ended": func(r *ld.Record) { r.Rounds[1].Moves = r.Rounds[1].Moves[:1] },
		"^round 2, move 3: .*ended the round": func(r *ld.Record) {
			r.Rounds[1].Moves, r.Rounds[2].Moves = append(r.Rounds[1].Moves, r.Rounds[2].Moves...), nil
		},
		"^round 3: the game is already over": func(r *ld.Record) { r.Rounds[1].Moves[1].Action = ld.ActionForfeit },
	} {
		rec := threeRounds().Record()
		edit(&rec)
		g, err := ld.Replay(rec, nil)
		assert.Equal(t, ld.ErrInvalidRecord, codeOf(err), want)
		assert.Regexp(t, want, err)
		assert.Zero(t, g)
		assert.Equal(t, err, rec.Verify(ld.Seeded(1)))
	}
}

func TestVerifyCatchesAnyChangedHand(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := drawConfig(t)
		rec := drawGame(t, c).Record()
		hands := oneOf(t, "round", rec.Rounds...).Hands
		seat := rapid.IntRange(0, len(hands)-1).Filter(func(s int) bool { return hands[s].Len() > 0 }).Draw(t, "seat")
		faces := hands[seat].Faces()
		faces[0] = faces[0]%ld.Face(rec.Rules.Sides) + 1
		hands[seat] = hand(faces...)
		require.ErrorIs(t, rec.Verify(c.RNG), ld.ErrInvalidRecord)
	})
}

func TestVerifyNeedsAWorkingRNG(t *testing.T) {
	rec, boom := twoHands().Record(), errors.New("boom")
	assert.ErrorIs(t, rec.Verify(nil), ld.ErrInvalidRecord)
	assert.ErrorContains(t, rec.Verify(ld.Seeded(1)), "round 1: the hand of seat 0")
	err := rec.Verify(ld.RNGFunc(func(ld.Throw) (ld.Hand, error) { return ld.Hand{}, boom }))
	assert.Equal(t, ld.ErrInvalidRecord, codeOf(err))
	assert.ErrorIs(t, err, boom)
	assert.ErrorContains(t, err, "round 1:")
}

// The files stand for records that users have stored. Never regenerate them.
func TestFormat1StaysReadable(t *testing.T) {
	for file, want := range map[string]struct {
		key   byte // the first byte; the rest are those of countingKey
		steps int
		game  string
	}{
		"classic.json":    {1, 14, `round 5: "red" has 0, "blue" has 5; "blue" won`},
		"perudo.json":     {2, 31, `round 14: "red" has 0, "blue" has 2, "green" has 0; "blue" won`},
		"unfinished.json": {3, 12, `round 6: "\"red\"" has 3, "blå\n" has 2, "緑" has 2, "gold" has 0; "blå\n" bid 3 fives; "緑" to move`},
	} {
		data := must(os.ReadFile("testdata/format1/" + file))
		g := must(load(data, nil))
		assert.Equal(t, want.game, g.String())
		assert.Equal(t, want.steps, g.Step())
		assert.JSONEq(t, string(data), string(save(g)), "nothing is lost")
		key := countingKey()
		assert.Error(t, g.Record().Verify(ld.Keyed(key)))
		key[0] = want.key
		assert.NoError(t, g.Record().Verify(ld.Keyed(key)))
		assert.Equal(t, file == "perudo.json", slices.ContainsFunc(g.Rounds(), func(r ld.Round) bool { return r.Palifico }))
	}
}
