package liarsdice_test

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	ld "github.com/liarsdice/liarsdice"
)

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

// This is why no RNG makes it safe to let a player go back.
func TestAnEarlierSaveBringsBackHandsThatWereRevealed(t *testing.T) {
	keyed := ld.Keyed(countingKey())
	earlier := must(ld.New(ld.Config{Players: names[:2], RNG: keyed}))
	revealed := after(earlier, "10 sixes", "liar", "9 sixes", "liar").Rounds()

	for _, rng := range []ld.RNG{nil, keyed} {
		assert.Equal(t, revealed[0].Hands[1], must(load(save(earlier), rng)).Hand(1))
	}
	nextRound := after(must(load(save(earlier), keyed)), "10 fives", "liar")
	assert.Equal(t, revealed[1].Hands[1], nextRound.Hand(1), "the key brings back the later hands too")
}

func TestAReplayStepsThroughWithAnyRNG(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := drawConfig(t)
		if rapid.Bool().Draw(t, "stream") {
			c.RNG = streamDice()
		}
		states := drawStates(t, c)
		end := states[len(states)-1]
		replayed := must(ld.Replay(end.Record(), oneOf(t, "other", nil, ld.Seeded(99), ld.RNG(ld.RNGFunc(nil)))))
		step := between(t, "step", 0, end.Step())
		g := found(replayed.At(step))
		require.True(t, g.Equal(states[step]))
		require.True(t, must(g.Apply(end.Moves()[step:]...)).Equal(end))
	})
}

func throughGob[T ld.Record | ld.View](v T) (back T, err error) {
	var wire bytes.Buffer
	err = errors.Join(gob.NewEncoder(&wire).Encode(v), gob.NewDecoder(&wire).Decode(&back))
	return back, err
}

func throughXML[T ld.Record | ld.View](v T) (back T, err error) {
	err = xml.Unmarshal(must(xml.Marshal(v)), &back)
	return back, err
}

// These encoders leave an empty list nil, which JSON then writes as null.
func TestGobAndXMLKeepARecordAndAView(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := drawGame(t, drawConfig(t))
		for _, rec := range []ld.Record{must(throughGob(g.Record())), must(throughXML(g.Record()))} {
			require.True(t, g.Equal(must(ld.Replay(rec, nil))))
			require.True(t, g.Equal(must(load(must(json.Marshal(rec)), nil))))
		}
		v := g.View(drawSeat(t, g))
		text := func(v ld.View) string { return strings.ReplaceAll(string(must(json.Marshal(v))), "null", "[]") }
		require.Equal(t, text(v), text(must(throughGob(v))))
		require.Equal(t, text(v), text(must(throughXML(v))))
	})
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
	onlyRound1 := ld.RNGFunc(func(t ld.Throw) (ld.Hand, error) {
		if t.Round > 1 {
			return ld.Hand{}, errors.New("that round is not in the record")
		}
		return c.RNG.Roll(t)
	})
	assert.NoError(t, rec.Verify(onlyRound1))
	_, err := ld.Replay(rec, ld.RNGFunc(nil))
	assert.Equal(t, ld.ErrInvalidRecord, codeOf(err))
	assert.ErrorIs(t, err, ld.ErrRollFailed)
}

// streamDice returns an RNG that gives a new hand each time that it is asked.
func streamDice() ld.RNG {
	source := rand.NewPCG(1, 2)
	return ld.RNGFunc(func(t ld.Throw) (ld.Hand, error) { return ld.Seeded(source.Uint64()).Roll(t) })
}

func TestAGameOverAStreamReplaysAndVerifies(t *testing.T) {
	g := randomPlay(must(ld.New(ld.Config{Players: names[:3], RNG: streamDice()})), rand.NewPCG(3, 4))
	assert.True(t, must(load(save(g), nil)).Equal(g))
	assert.NoError(t, g.Record().Verify(streamDice()))
	firstRound := g.Moves()[:len(g.Rounds()[0].Bids)+1]
	again := must(found(g.At(0)).Apply(firstRound...))
	assert.False(t, again.Equal(found(g.At(again.Step()))), "which is why stepping through starts with Replay")
}

func TestAPaddedScriptDealsTheRoundAfterARecordsLast(t *testing.T) {
	whole := after(dealt(ld.Rules{}, "111 222", "33 444", "5 666"), "1 six", "liar", "1 six", "liar")
	for _, moves := range []int{0, 1, 2} { // the record stops before, within and at the end of round 2
		rec := whole.Record()
		rec.Rounds = rec.Rounds[:2]
		rec.Rounds[1].Moves = rec.Rounds[1].Moves[:moves]
		g := must(ld.Replay(rec, ld.Scripted(nil, nil, [][]ld.Face{{5}, {6, 6, 6}})))
		assert.True(t, whole.Equal(must(g.Apply(whole.Moves()[g.Step():]...))), moves)
	}
}

func TestImportingOnlyTheStandingBidCanGiveAnotherLoserAndOpener(t *testing.T) {
	challenged := func(bids ...ld.Move) ld.Game {
		rec := ld.Record{
			Format: 1, Players: names[:2], Rules: ld.Rules{Wild: 1, WildUntilBid: true, Opener: ld.RotateOpens},
			First: bids[0].Seat, Rounds: []ld.RecordRound{{Hands: []ld.Hand{hand(1, 3), hand(4, 6)}, Moves: bids}},
		}
		return after(must(ld.Replay(rec, nil)), "liar")
	}
	opening, standing := must(ld.ParseMove(0, "1 one")), must(ld.ParseMove(1, "2 fours"))

	whole := challenged(opening, standing)
	assert.Equal(t, []int{2, 1}, diceOf(whole), "the opening bid switched wilds off")
	assert.Equal(t, ld.Seat(1), whole.Turn())

	lastBidOnly := challenged(standing)
	assert.Equal(t, []int{1, 2}, diceOf(lastBidOnly))
	assert.Equal(t, ld.Seat(0), lastBidOnly.Turn())
}

func TestReplayNamesTheRoundOfAFault(t *testing.T) {
	for want, edit := range map[string]func(*ld.Record){
		"format 2 is newer":  func(r *ld.Record) { r.Format = 2 },
		"no format 0":        func(r *ld.Record) { r.Format = 0 },
		"^Rules.Sides is 9":  func(r *ld.Record) { r.Rules.Sides = 9 },
		"^First is 3":        func(r *ld.Record) { r.First = 3 },
		"round 1 is missing": func(r *ld.Record) { r.Rounds = nil },

		"^round 1: .*number of hands is 0, for 3 players": func(r *ld.Record) { r.Rounds[0].Hands = nil },
		"^round 1: .*number of hands is 4, for 3 players": func(r *ld.Record) { r.Rounds[0].Hands = append(r.Rounds[0].Hands, hand(1)) },
		"^round 1: .*seat 0's hand is 6: .*1 to 5 dice":   func(r *ld.Record) { r.Rounds[0].Hands[0] = hand(1, 1, 1, 1, 1, 1) },
		"^round 1: .*seat 1's hand is 0: .*1 to 5 dice":   func(r *ld.Record) { r.Rounds[0].Hands[1] = hand() },
		"^round 1: .*seat 2's hand is 2: .*has no dice":   func(r *ld.Record) { r.Midgame.Out = []ld.Seat{2} },

		"^round 1: .*Midgame.Out has":  func(r *ld.Record) { r.Midgame.Out = []ld.Seat{3} },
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
		assert.NotContains(t, err.Error(), "StartDice", "a record has no such field")
		assert.Zero(t, g)
		assert.Equal(t, err, errorOf(ld.Replay(rec, ld.RNGFunc(nil))), "the RNG is not to blame")
		assert.Equal(t, err, rec.Verify(ld.Seeded(1)))
	}
}

func TestVerifyCatchesAnyChangedHand(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := drawConfig(t)
		rec := drawGame(t, c).Record()
		hands := oneOf(t, "round", rec.Rounds...).Hands
		seat := rapid.IntRange(0, len(hands)-1).Filter(func(s int) bool { return hands[s].Len() > 0 }).Draw(t, "seat")
		hands[seat] = withOneDieChanged(hands[seat], rec.Rules.Sides)
		require.ErrorIs(t, rec.Verify(c.RNG), ld.ErrInvalidRecord)
	})
}

// This is why a player also compares the record with the game that was agreed.
func TestVerifyAcceptsOtherRulesAndStartingDice(t *testing.T) {
	rng := ld.Keyed([32]byte{14})
	g := after(must(ld.New(ld.Config{Players: names[:2], StartDice: []int{1, 1}, RNG: rng})), "1 six", "liar")

	rec := g.Record()
	rec.Rules.Wild = 1
	assert.NoError(t, rec.Verify(rng))
	assert.Equal(t, []ld.Seat{1, 0}, []ld.Seat{g.Winner(), must(ld.Replay(rec, nil)).Winner()})

	rec = g.Record()
	rec.Rounds[0].Hands[1] = must(rng.Roll(throw(1, 1, 2, 6)))
	assert.NoError(t, rec.Verify(rng))
}

func TestVerifyAcceptsAnotherMidgameOrOpener(t *testing.T) {
	rng, rules := ld.Keyed([32]byte{14}), must(ld.ParseRules("perudo palificoWithTwo=true"))
	g := after(must(ld.New(ld.Config{Players: names[:2], Rules: rules, StartDice: []int{1, 1}, RNG: rng})), "1 six", "liar")
	require.Equal(t, ld.Seat(0), g.Winner())

	for name, edit := range map[string]func(*ld.Record){
		"palifico": func(r *ld.Record) { r.Midgame.Palifico = true },
		"opener":   func(r *ld.Record) { r.First, r.Rounds[0].Moves[0].Seat, r.Rounds[0].Moves[1].Seat = 1, 1, 0 },
	} {
		rec := g.Record()
		edit(&rec)
		assert.NoError(t, rec.Verify(rng), name)
		assert.Equal(t, ld.Seat(1), must(ld.Replay(rec, nil)).Winner(), name)
	}
}

func TestVerifyReadsEmptyRulesAsClassic(t *testing.T) {
	rec, err := read(`{"format": 1, "players": ["red", "blue"], "rules": {}, "first": 0,
		"rounds": [{"hands": [[2, 3, 4, 5, 6], [2, 3, 5, 5, 6]], "moves": []}]}`)
	require.NoError(t, err)
	assert.NoError(t, rec.Verify(ld.Seeded(1)))
	assert.ErrorContains(t, rec.Verify(ld.Seeded(2)), "is not what this RNG rolls")
}

func TestVerifyNeedsAWorkingRNG(t *testing.T) {
	rec, boom := twoHands().Record(), errors.New("boom")
	assert.ErrorIs(t, rec.Verify(nil), ld.ErrInvalidRecord)
	assert.EqualError(t, rec.Verify(ld.Seeded(1)), "round 1: the hand of seat 0 is not what this RNG rolls", "it shows no dice")
	err := rec.Verify(ld.RNGFunc(func(ld.Throw) (ld.Hand, error) { return ld.Hand{}, boom }))
	assert.Equal(t, ld.ErrInvalidRecord, codeOf(err))
	assert.ErrorIs(t, err, boom)
	assert.ErrorContains(t, err, "round 1:")
}

// stored loads a file of testdata/format1, and checks that saving it again loses nothing.
func stored(t *testing.T, file string) ld.Game {
	t.Helper()
	data := must(os.ReadFile("testdata/format1/" + file))
	g := must(load(data, nil))
	assert.JSONEq(t, string(data), string(save(g)), "nothing is lost from %s", file)
	return g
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
		g := stored(t, file)
		assert.Equal(t, want.game, g.String())
		assert.Equal(t, want.steps, g.Step())
		key := countingKey()
		assert.ErrorContains(t, g.Record().Verify(ld.Keyed(key)), "is not what this RNG rolls")
		key[0] = want.key
		assert.NoError(t, g.Record().Verify(ld.Keyed(key)))
		assert.Equal(t, file == "perudo.json", slices.ContainsFunc(g.Rounds(), func(r ld.Round) bool { return r.Palifico }))
	}
}

// The file is green's sample in blue's palifico round, played to the end.
func TestARecordOfASampleStaysReadable(t *testing.T) {
	g := stored(t, "sample.json")
	assert.Equal(t, ld.Midgame{Out: []ld.Seat{0}, HadPalifico: []ld.Seat{0, 1}, Palifico: true}, g.Record().Midgame)
	assert.True(t, g.Rounds()[0].Palifico)
	assert.Equal(t, []int{4, 2, 1, 3}, g.Places())
}

// Round 2 is blue's palifico round, so red's one does not save blue's bid.
func TestARecordOfPalificoWithTwoStaysReadable(t *testing.T) {
	g := stored(t, "two-players.json")
	assert.True(t, g.Rounds()[1].Palifico)
	assert.Equal(t, g.SeatOf("red"), g.Winner())
}

// Ones open round 1, and 3 ones follow 6 fives.
func TestARecordOfWildHalfStaysReadable(t *testing.T) {
	g := stored(t, "wild-half.json")
	assert.Equal(t, []int{5, 4}, diceOf(g))
}

// After 4 fours come 5 sixes, then 3 ones, and then 7 twos.
func TestARecordOfWildDoubleNeverLowerStaysReadable(t *testing.T) {
	g := stored(t, "wild-double-never-lower.json")
	assert.Equal(t, []int{5, 4}, diceOf(g))
	assert.Equal(t, "2 to 9 sixes, 1 to 9 ones, 3 to 9 fives", ranges(g))
}

// After 5 fours come 5 sixes, then 3 ones, and then 7 twos.
func TestARecordOfWildDoubleStrictStaysReadable(t *testing.T) {
	g := stored(t, "wild-double-strict.json")
	assert.Equal(t, []int{5, 4}, diceOf(g))
	assert.Equal(t, "exactly 2 sixes, 1 to 9 ones, 3 to 9 fives", ranges(g))
}

// In both games, ones count towards the bid that blue challenges.
func TestRecordsOfWildBidsStayReadable(t *testing.T) {
	for _, file := range []string{"no-wild-opening.json", "no-wild-bids.json"} {
		g := stored(t, file)
		assert.Equal(t, []int{5, 4}, diceOf(g), file)
		refused(t, g, "1 one", ld.ErrFaceBarred)
	}
}

// fill sets every exported field that v leads to, so that JSON leaves none out.
func fill(v reflect.Value) {
	switch v.Kind() {
	case reflect.Bool:
		v.SetBool(true)
	case reflect.Int:
		v.SetInt(1)
	case reflect.String:
		v.SetString("x")
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
	case reflect.Struct:
		for i := range v.NumField() {
			if v.Field(i).CanSet() {
				fill(v.Field(i))
			}
		}
	}
}

// Go's readers ignore the letter case of a key, but those of other languages do not.
// A key that is marked with "?" is left out while its value is zero.
func TestEveryJSONKeyIsPinned(t *testing.T) {
	keysOf := func(v reflect.Value) []string {
		var object map[string]json.RawMessage
		require.NoError(t, json.Unmarshal(must(json.Marshal(v.Interface())), &object))
		return slices.Collect(maps.Keys(object))
	}
	for typ, want := range map[reflect.Type]string{
		reflect.TypeFor[ld.Bid]():         "quantity face",
		reflect.TypeFor[ld.BidRange]():    "face min max",
		reflect.TypeFor[ld.Midgame]():     "out? hadPalifico? palifico?",
		reflect.TypeFor[ld.Move]():        "seat action bid?",
		reflect.TypeFor[ld.MoveError]():   "code reason? move turn standing? nearest? message",
		reflect.TypeFor[ld.Player]():      "seat name dice",
		reflect.TypeFor[ld.Record]():      "format players rules first midgame? rounds",
		reflect.TypeFor[ld.RecordRound](): "hands moves",
		reflect.TypeFor[ld.Round]():       "number hands wild palifico bids end bid bidder count loser diceAfter",
		reflect.TypeFor[ld.Rules](): "dicePerPlayer? sides? maxPlayers? wild? raise? opener? spotOn? palifico? " +
			"wildUntilBid? minOpening? palificoWithTwo? wildBids?",
		reflect.TypeFor[ld.Throw](): "round seat dice sides",
		reflect.TypeFor[ld.View](): "seat hand players rules step roundNumber totalDice wild palifico turn bids ranges " +
			"canChallenge canSpotOn lastRound winner places hadPalifico",
	} {
		zero, full := reflect.Zero(typ), reflect.New(typ).Elem()
		fill(full)
		keys := keysOf(full)
		for i, key := range keys {
			if !slices.Contains(keysOf(zero), key) {
				keys[i] += "?"
			}
		}
		assert.ElementsMatch(t, strings.Fields(want), keys, typ)

		// encoding/json/v2 needs omitzero to leave out a false or 0, and some other
		// encoders know only omitempty, which has no effect on a struct.
		for _, field := range reflect.VisibleFields(typ) {
			assert.Empty(t, field.Tag.Get("yaml"), "it would rename a key that users have saved")
			key, options, _ := strings.Cut(field.Tag.Get("json"), ",")
			switch {
			case !slices.Contains(keys, key+"?"):
				assert.Empty(t, options, field.Name)
			case field.Type.Kind() == reflect.Struct:
				assert.Equal(t, "omitzero", options, field.Name)
			default:
				assert.Equal(t, "omitempty,omitzero", options, field.Name)
			}
		}
	}
}

// reopens checks that g's record opens whole, and returns its size.
func reopens(t *testing.T, g ld.Game) int {
	t.Helper()
	data := save(g)
	loaded, err := load(data, nil)
	require.NoError(t, err)
	require.True(t, loaded.Equal(g))
	return len(data)
}

func TestARecordOpensWithEveryListAtItsLongest(t *testing.T) {
	t.Run("players, names, hands and moves", func(t *testing.T) {
		c := largestTable(1)
		c.Players = nil
		for seat := range 12 {
			c.Players = append(c.Players, strings.Repeat("<", 255)+string(rune('a'+seat))) // JSON writes "<" in six bytes
		}
		opening := must(ld.New(c))
		g := after(bidAll(opening), "liar")
		require.Len(t, g.Record().Rounds[0].Moves, 721)
		assert.Less(t, reopens(t, g)-reopens(t, opening), 720*60, "a bid takes under 60 bytes")
	})
	t.Run("midgame", func(t *testing.T) {
		c, seats := largestTable(1), []ld.Seat{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}
		c.Rules.Palifico, c.Midgame = ld.FaceLocked, ld.Midgame{Out: seats[2:], HadPalifico: seats}
		reopens(t, must(ld.New(c)))
	})
	t.Run("rounds", func(t *testing.T) {
		// Every die counts, so each spot on is right, and only the size limit ends this.
		rules := ld.Rules{DicePerPlayer: 1, Sides: 2, Wild: 1, SpotOn: ld.RegainOne}
		g := must(ld.New(ld.Config{Players: names[:2], Rules: rules, RNG: ld.Seeded(1)}))
		next := func(g ld.Game) ld.Game {
			g = must(g.Bid(g.Turn(), bid(2, 2)))
			return must(g.SpotOn(g.Turn()))
		}
		head := len(save(g))
		for range (16<<20 - head) / (len(save(next(g))) - head) {
			g = next(g)
		}
		require.Greater(t, g.RoundNumber(), 1<<17)
		reopens(t, g)

		// The manual says how to load a record that is over the limit.
		g = next(g)
		data := save(g)
		assert.ErrorContains(t, errorOf(load(data, nil)), "16 MiB")
		var rec ld.Record
		require.NoError(t, json.Unmarshal(data, &rec))
		assert.True(t, must(ld.Replay(rec, nil)).Equal(g))
	})
}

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
		"nil moves":   edited(`"moves": []`, `"moves": null`),
		"no midgame":  edited(`"first": 0`, `"first": 0, "midgame": {}`),
		"no palifico": edited(`"first": 0`, `"first": 0, "midgame": {"palifico": false}`),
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
		{`{"players":["李李李"],"x":1}`, `line 1, column 23: the key "x" is unknown`}, // a column counts characters, not bytes
		{edited(`"first": 0`, `"first": 0, "FIRST": 1`), `the key "FIRST" is repeated`},
		{edited(`"wild": 1`, `"wild": 1, "wild": 1`), `("rules"): the key "wild" is repeated`},
		{edited(`, "bid": {"quantity": 2, "face": 3}`, ""), `(round 1, move 1): the key "bid" is missing`},
		{edited(`[6]`, `[7]`), `(round 2, "hands"): no die shows 7`},
		{edited(`[6]`, `[1,1,1,1,1,1,1,1,1,1,1]`), "more than 10 items"},
		{edited(`[[5, 6], [6]]`, `[[], []]`), "(round 2): no hand has any dice"},
		{edited(`[6]`, `null`), `(round 2, "hands"): expected a list, found null`},
		{edited(`[6]`, `"[6]"`), `(round 2, "hands"): expected a list, found a string`},
		{edited(`"red"`, `null`), "expected a string, found null"},
		{edited(`"red"`, `0`), "expected a string, found a number"},
		{edited(`"red"`, `9`), "expected a string, found a number"},
		{edited(`"red"`, `'red'`), `expected a string, found "'"`},
		{edited(`"wild": 1`, `"wild": true`), `("rules", "wild"): expected a whole number, found "t"`},
		{edited(`"first": 0`, `"first": "0"`), `expected a whole number, found a string`},
		{edited(`"first": 0`, `"first": 0, "midgame": {"palifico": 1}`), `("midgame", "palifico"): expected true or false, found a number`},
		{edited(`"first": 0`, `"first": 0, "midgame": null`), `("midgame"): expected an object, found null`},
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
		{"null", "expected an object, found null"},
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
	text := edited("red", `r\u0065\"d`)
	for n := 1; n < len(text); n++ {
		assert.ErrorContains(t, errorOf(read(text[:n])), "cut off", n)
	}
}

type endlessSpace struct{}

func (endlessSpace) Read(p []byte) (int, error) {
	return copy(p, bytes.Repeat([]byte(" "), len(p))), nil
}

func TestReadRecordStopsAt16MiB(t *testing.T) {
	assert.ErrorContains(t, errorOf(ld.ReadRecord(io.MultiReader(strings.NewReader(handWritten), endlessSpace{}))), "16 MiB")
}

func TestReadRecordPassesOnTheReadersError(t *testing.T) {
	boom := errors.New("boom")
	_, err := ld.ReadRecord(io.MultiReader(strings.NewReader(handWritten), iotest.ErrReader(boom)))
	assert.Equal(t, ld.ErrInvalidRecord, codeOf(err))
	assert.ErrorIs(t, err, boom)
	assert.ErrorIs(t, errorOf(ld.ReadRecord(nil)), ld.ErrInvalidRecord)
}

// costOfRefusing returns the bytes that ReadRecord allocates to refuse a file in which
// the repeated part fills 15 MiB.
func costOfRefusing(t *testing.T, start, repeated, end string) int {
	t.Helper()
	text := start + strings.Repeat(repeated, 15<<20/len(repeated)) + end
	var err error
	allocated := bytesAllocated(func() { _, err = read(text) })
	require.ErrorIs(t, err, ld.ErrInvalidRecord)
	assert.Less(t, len(err.Error()), 200)
	t.Log(allocated>>20, "MiB")
	return allocated
}

const (
	upToRounds = `{"format":1,"players":["a","b"],"rules":{},"first":0,"rounds":[`
	upToMoves  = upToRounds + `{"hands":[[1],[1]],"moves":[`
)

// These files need under half of the limit that the manual states.
func TestAHugeMalformedFileCostsLittle(t *testing.T) {
	for name, parts := range map[string][3]string{
		"empty rounds":   {upToRounds, `{},`, `{}]}`},
		"rounds of none": {upToRounds, `{"hands":[],"moves":[]},`, `{}]}`},
		"late fault":     {upToRounds, `{"hands":[[1]],"moves":[]},`, `{}]}`},
		"empty moves":    {upToMoves, `{},`, `{}]}]}`},
		"one hand":       {upToRounds + `{"hands":[[`, `1,`, `1]]}]}`},
		"players":        {`{"players":[`, `"",`, `""]}`},
		"one key":        {`{"`, `k`, `":1}`},
		"escaped key":    {`{"`, `kkkkkkkk\n`, `":1}`},
		"invalid key":    {`{"`, "\xff", `":1}`},
		"one number":     {`{"format":`, `1`, `}`},
		"brackets":       {upToRounds, `[`, ``},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Less(t, costOfRefusing(t, parts[0], parts[1], parts[2]), 256<<20)
		})
	}
}

// Decoding a string that has an escape leaves garbage, and this file is full of them.
func TestAHugeFileOfEscapesKeepsToTheStatedLimit(t *testing.T) {
	if info, ok := debug.ReadBuildInfo(); ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("from Go 1.27, encoding/json reuses its decoders through a sync.Pool, and the race detector drops them at random")
	}
	assert.Less(t, costOfRefusing(t, upToMoves, `{"\u0073eat":0,"\u0061ction":"\n"},`, `{}]}]}`), 512<<20)
}

func TestAHugeDieInARecordIsNotCopied(t *testing.T) {
	const size = 4 << 20
	cost := func(filler, want string) int {
		text := edited("[6]", "["+strings.Repeat(filler, size)+"]")
		return bytesAllocated(func() { assert.ErrorContains(t, errorOf(read(text)), want) })
	}
	assert.Less(t, cost("1", "out of range"), cost("x", "expected a whole number")+size/2, "both files are read into memory once")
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
			for i, round := range lax.Rounds {
				lax.Rounds[i].Moves = append([]ld.Move{}, round.Moves...) // null is no moves
			}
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
