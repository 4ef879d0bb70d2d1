package liarsdice_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/gob"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"log/slog"
	"math"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	ld "github.com/liarsdice/liarsdice"
)

var addresses = regexp.MustCompile(`\b0x[0-9a-f]+`)

// printed returns v under every fmt verb, both slog handlers, JSON, XML and gob.
func printed(v any, verbs string) string {
	var out bytes.Buffer
	fmt.Fprintf(&out, "%+v\n%#v\n", v, v)
	for _, verb := range verbs {
		fmt.Fprintf(&out, "%"+string(verb)+"\n", v)
	}
	noTime := &slog.HandlerOptions{ReplaceAttr: func(_ []string, a slog.Attr) slog.Attr {
		if a.Key == slog.TimeKey {
			return slog.Attr{}
		}
		return a
	}}
	slog.New(slog.NewTextHandler(&out, noTime)).Info("", "v", v)
	slog.New(slog.NewJSONHandler(&out, noTime)).Info("", "v", v)
	data, err := json.Marshal(v)
	fmt.Fprintln(&out, string(data), err)
	fmt.Fprintln(&out, xml.NewEncoder(&out).Encode(v), gob.NewEncoder(&out).Encode(v))
	return out.String()
}

const (
	textVerbs = "vsqtcUefgwp" // those that print an address as 0x…, or not at all
	allVerbs  = textVerbs + "bodxX"
)

func TestASeatLearnsNothingOfOtherHands(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := drawUnfinished(t, drawConfig(t))
		me, rec, other := drawSeat(t, g), g.Record(), ld.Seeded(rapid.Uint64().Draw(t, "otherSeed"))
		hands := rec.Rounds[len(rec.Rounds)-1].Hands
		for seat, h := range hands {
			if ld.Seat(seat) != me && h.Len() > 0 {
				hands[seat] = must(other.Roll(throw(1, ld.Seat(seat), h.Len(), rec.Rules.Sides)))
			}
		}
		twin := must(ld.Replay(rec, other))

		public := func(g ld.Game) string {
			return addresses.ReplaceAllString(printed(g, allVerbs), "") + printed(g.Rounds(), "v") + printed(g.Moves(), "v")
		}
		require.Equal(t, g.View(me), twin.View(me))
		require.Equal(t, g.LegalMoves(me), twin.LegalMoves(me))
		require.Equal(t, public(g), public(twin))
		for range 20 {
			m := drawMove(t, g)
			require.Equal(t, errorOf(g.Apply(m)), errorOf(twin.Apply(m)), "a single move's refusal, with all its fields")
		}
		for _, m := range everyMove(g.Turn(), g.TotalDice()) {
			require.Equal(t, errorOf(g.Apply(m)), errorOf(twin.Apply(m)))
		}
	})
}

func TestNoKeyOrSeedIsEverPrinted(t *testing.T) {
	type host struct {
		game   ld.Game
		config ld.Config
		rng    ld.RNG
	}
	// Both games have the same dice on the table, so only the secret could differ.
	rec := twoHands().Record()
	show := func(rng ld.RNG) (text string) {
		c, g := ld.Config{Players: names[:2], RNG: rng}, must(ld.Replay(rec, rng))
		for _, v := range []any{rng, &rng, c, &c, g, host{g, c, rng}, &host{g, c, rng}, g.View(0), g.Record(), errorOf(rng.Roll(ld.Throw{})).Error()} {
			text += printed(v, textVerbs)
		}
		return addresses.ReplaceAllString(text, "")
	}
	assert.Equal(t, show(ld.Keyed(countingKey())), show(ld.Keyed([32]byte{})))
	assert.Equal(t, show(ld.Seeded(1)), show(ld.Seeded(2)))

	key := [32]byte(bytes.Repeat([]byte("K"), 32))
	c := ld.Config{Players: names[:2], RNG: ld.Keyed(key)}
	for _, v := range []any{c.RNG, c, host{must(ld.New(c)), c, c.RNG}} {
		assert.NotRegexp(t, `(?i)KKKK|(4b\W*){8}|(0x4b\W+){8}|(75\W+){8}|(113\W+){8}|1001011\W+1001011`, printed(v, allVerbs))
	}
}

// hiddenIn returns the ways for a program to keep g where fmt cannot call its methods.
func hiddenIn(g ld.Game) []any {
	type embedder struct{ ld.Game }
	type host[T any] struct{ field T }
	return []any{
		host[ld.Game]{g}, &host[ld.Game]{g}, host[*ld.Game]{&g}, host[embedder]{embedder{g}},
		host[[]ld.Game]{[]ld.Game{g}}, host[[1]*ld.Game]{[1]*ld.Game{&g}}, host[map[int]ld.Game]{map[int]ld.Game{1: g}},
		host[fmt.Stringer]{g}, host[fmt.Stringer]{&g},
	}
}

var wordsAndMarks = regexp.MustCompile(`\w+|\S`)

// printedAlike prints two equal values that share no memory, and returns what both
// texts have. That leaves out the addresses, which %d prints just like any number.
func printedAlike(format string, a, b any) string {
	text, other := wordsAndMarks.FindAllString(fmt.Sprintf(format, a), -1), wordsAndMarks.FindAllString(fmt.Sprintf(format, b), -1)
	for i := range text {
		if text[i] != other[i] {
			text[i] = "address"
		}
	}
	return strings.Join(text, " ")
}

func TestNoHandIsPrintedWhereverAGameIsKept(t *testing.T) {
	inRound2 := func(hands string) ld.Game {
		return after(dealt(ld.Rules{}, "12 34", hands), "1 six", "liar", "1 one")
	}
	for name, build := range map[string]func(hands string) ld.Game{
		"new":          func(hands string) ld.Game { return dealt(ld.Rules{}, hands) },
		"in round 2":   inRound2,
		"replayed":     func(hands string) ld.Game { return must(ld.Replay(inRound2(hands).Record(), nil)) },
		"stepped back": func(hands string) ld.Game { return found(inRound2(hands).At(2)) }, // to the start of round 2
		"sample": func(hands string) ld.Game {
			g := inRound2(hands)
			return must(g.View(0).Sample(ld.Scripted([][]ld.Face{nil, g.Hand(1).Faces()})))
		},
	} {
		t.Run(name, func(t *testing.T) {
			one, oneAgain := hiddenIn(build("1 23")), hiddenIn(build("1 23"))
			other, otherAgain := hiddenIn(build("4 56")), hiddenIn(build("4 56"))
			for i := range one {
				for _, flags := range []string{"", "+", "#", " ", "-20", "020", ".3", "+# 9.9"} {
					for _, verb := range allVerbs + "EFGOTz" {
						format := "%" + flags + string(verb)
						require.Equal(t, printedAlike(format, one[i], oneAgain[i]), printedAlike(format, other[i], otherAgain[i]),
							"%s of %T", format, one[i])
					}
				}
			}
		})
	}
}

func overTheWire(v ld.View) (back ld.View) {
	if err := json.Unmarshal(must(json.Marshal(v)), &back); err != nil {
		panic(err)
	}
	return back
}

func TestAViewSurvivesJSON(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := drawGame(t, drawConfig(t))
		v := g.View(drawSeat(t, g))
		data := must(json.Marshal(v))
		require.NotContains(t, string(bytes.Replace(data, []byte(`"lastRound":null`), nil, 1)), "null")
		require.Equal(t, v, overTheWire(v))
	})
}

// overwriteSpare fills all the room that an append to s could use.
func overwriteSpare[T any](s []T, junk T) {
	for spare := s[len(s):cap(s)]; len(spare) > 0; spare = spare[1:] {
		spare[0] = junk
	}
}

func TestAnAppendToOneSliceOfAViewChangesNoOther(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := drawGame(t, drawConfig(t))
		v := g.View(g.Turn())
		overwriteSpare(v.Players, ld.Player{Dice: 99})
		overwriteSpare(v.Bids, ld.Move{Seat: 99})
		overwriteSpare(v.Ranges, ld.BidRange{Min: 99})
		overwriteSpare(v.Places, 99)
		overwriteSpare(v.HadPalifico, 99)
		if last := v.LastRound; last != nil {
			overwriteSpare(last.Hands, hand(1, 1, 1, 1, 1, 1, 1, 1, 1, 1))
			overwriteSpare(last.Bids, ld.Move{Seat: 99})
			overwriteSpare(last.DiceAfter, 99)
		}
		require.Equal(t, g.View(g.Turn()), v)
	})
}

func TestTheJSONOfAViewNeverChanges(t *testing.T) {
	g := after(dealt(ld.Rules{Sides: 2, Wild: 1}, "12 22", "1 12"), "4 ones", "liar", "3 ones")
	assert.JSONEq(t, `{
		"seat": 1, "hand": [1, 2],
		"players": [{"seat": 0, "name": "red", "dice": 1}, {"seat": 1, "name": "blue", "dice": 2}],
		"rules": {"dicePerPlayer": 5, "sides": 2, "maxPlayers": 5, "wild": 1},
		"step": 3, "roundNumber": 2, "totalDice": 3, "wild": 1, "palifico": false, "turn": 1,
		"bids": [{"seat": 0, "action": "bid", "bid": {"quantity": 3, "face": 1}}],
		"ranges": [{"face": 2, "min": 3, "max": 3}], "canChallenge": true, "canSpotOn": false,
		"lastRound": {
			"number": 1, "hands": [[1, 2], [2, 2]], "wild": 1, "palifico": false,
			"bids": [{"seat": 0, "action": "bid", "bid": {"quantity": 4, "face": 1}}],
			"end": {"seat": 1, "action": "challenge"},
			"bid": {"quantity": 4, "face": 1}, "bidder": 0, "count": 1, "loser": 0, "diceAfter": [1, 2]
		},
		"winner": -1, "places": [0, 0], "hadPalifico": []
	}`, string(must(json.Marshal(g.View(1)))))
}

func TestAViewHasTheGamesMovesAndStandingBid(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := drawGame(t, drawConfig(t))
		for seat := ld.NoSeat; int(seat) <= len(g.Players()); seat++ {
			v := g.View(seat)
			require.True(t, g.LegalMoves(seat) == v.LegalMoves(), "seat %d", seat)
			want, stands := g.StandingBid()
			standing, ok := v.StandingBid()
			require.Equal(t, want, standing)
			require.Equal(t, stands, ok)
		}
	})
}

func TestGameChanceAndBidsOnAgreeWithTheView(t *testing.T) {
	bits := func(atLeast, exactly float64) [2]uint64 {
		return [2]uint64{math.Float64bits(atLeast), math.Float64bits(exactly)}
	}
	rapid.Check(t, func(t *rapid.T) {
		states := drawStates(t, drawConfig(t))
		finished := randomPlay(states[len(states)-1], rand.NewPCG(1, 2))
		odd, share := anyInt.Draw(t, "odd"), between(t, "percent of the dice", 0, 100)
		for _, g := range append(states, finished, ld.Game{}) {
			for _, seat := range []ld.Seat{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, ld.NoSeat, ld.Seat(odd)} {
				v, legal := g.View(seat), g.LegalMoves(seat)
				for _, face := range []ld.Face{0, 1, 2, 3, 4, 5, 6, 7, ld.Face(odd)} {
					var want ld.BidRange
					i := slices.IndexFunc(v.Ranges, func(r ld.BidRange) bool { return r.Face == face })
					if i >= 0 {
						want = v.Ranges[i]
					}
					// These loops are hot, and a plain if is much faster than testify.
					if got, ok := legal.BidsOn(face); got != want || ok != (i >= 0) {
						t.Fatalf("%v: seat %d: BidsOn(%d) = %v, %t, want %v", g, seat, face, got, ok, want)
					}
					for _, b := range []ld.Bid{bid(1+share*g.TotalDice()/100, face), bid(odd, face)} {
						if got, want := bits(g.Chance(seat, b)), bits(v.Chance(b)); got != want {
							t.Fatalf("%v: seat %d: Chance(%v) has the bits %x, want %x", g, seat, b, got, want)
						}
					}
				}
			}
		}
	})
}

func TestAViewSkipsRangesThatNoGameHas(t *testing.T) {
	v := ld.View{CanSpotOn: true, Ranges: []ld.BidRange{
		{Face: 0, Min: 1, Max: 1}, {Face: 7, Min: 1, Max: 1}, {Face: 1, Min: 0, Max: 1}, {Face: 2, Min: 3, Max: 1},
		{Face: 3, Min: 120, Max: 121}, {Face: 4, Min: math.MinInt, Max: math.MaxInt},
		{Face: 6, Min: 119, Max: 120}, {Face: 6, Min: 1, Max: 1}, {Face: 2, Min: 1, Max: 1},
	}}
	assert.Equal(t, "[1 two, 119 sixes, 120 sixes, spot on]", v.LegalMoves().String())
}

func TestChanceAgreesWithEnumeration(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := drawGame(t, drawConfig(t))
		v := g.View(drawSeat(t, g))
		v.TotalDice = min(v.TotalDice, v.Hand.Len()+4) // few enough to list
		unseen, sides := v.TotalDice-v.Hand.Len(), v.Rules.Sides
		b := bid(between(t, "quantity", 1, v.TotalDice+1), ld.Face(between(t, "face", 1, sides)))

		var atLeast, exactly float64
		rolls := math.Pow(float64(sides), float64(unseen))
		for roll := range int(rolls) {
			hands := []ld.Hand{v.Hand}
			for range unseen {
				hands, roll = append(hands, hand(ld.Face(roll%sides+1))), roll/sides
			}
			count := recount(hands, b.Face, v.Wild)
			if count >= b.Quantity {
				atLeast += 1 / rolls
			}
			if count == b.Quantity {
				exactly += 1 / rolls
			}
		}
		gotAtLeast, gotExactly := v.Chance(b)
		require.InDelta(t, atLeast, gotAtLeast, 1e-12)
		require.InDelta(t, exactly, gotExactly, 1e-12)
	})
}

// Seeded bots compare these numbers, so not even their last bit may change. The
// test covers every number of sides, of unseen dice and of dice needed.
func TestEveryBitOfChanceIsPinned(t *testing.T) {
	var bits []byte
	for sides := 2; sides <= 6; sides++ {
		for _, wild := range []ld.Face{0, 1} {
			for total := range 121 {
				v := ld.View{TotalDice: total, Wild: wild, Rules: ld.Rules{Sides: sides}}
				for _, v.Hand = range []ld.Hand{hand(), hand(1, 2, 2)} {
					for quantity := 1; quantity <= total+1; quantity++ {
						atLeast, exactly := v.Chance(bid(quantity, 2))
						bits = binary.BigEndian.AppendUint64(bits, math.Float64bits(atLeast))
						bits = binary.BigEndian.AppendUint64(bits, math.Float64bits(exactly))
					}
				}
			}
		}
	}
	assert.Equal(t, "1f4dbb73b9f3ae0567e31325f06a3a2bf04e8fe70723a38700e082a49d2d36bc", fmt.Sprintf("%x", sha256.Sum256(bits)))
}

func TestChanceReadsOnlyTheFieldsThatItNames(t *testing.T) {
	v := after(dealt(ld.Perudo(), "12246 24456"), "3 fours").View(1)
	chance := func(v ld.View) string { return fmt.Sprint(v.Chance(bid(5, 4))) }
	byHand := ld.View{Hand: v.Hand, TotalDice: v.TotalDice, Wild: v.Wild, Rules: ld.Rules{Sides: v.Rules.Sides}}
	assert.Equal(t, chance(v), chance(byHand))
	byHand.Wild, byHand.Rules = 0, v.Rules
	assert.NotEqual(t, chance(v), chance(byHand), "Rules.Wild does not stand in for Wild")
}

func TestChanceAtTheLargestTable(t *testing.T) {
	v := ld.View{TotalDice: 120}
	atLeast, exactly := v.Chance(bid(120, 6))
	assert.InEpsilon(t, math.Pow(6, -120), atLeast, 1e-12)
	assert.Equal(t, atLeast, exactly)
	atLeast, _ = v.Chance(bid(1, 6))
	assert.InDelta(t, 1-math.Pow(5.0/6, 120), atLeast, 1e-12)
}

func TestChanceIsCertainOfWhatTheHandHolds(t *testing.T) {
	for total := 2; total <= 120; total++ {
		for sides := 3; sides <= 6; sides++ {
			v := ld.View{Hand: hand(3, 3), TotalDice: total, Rules: ld.Rules{Sides: sides}}
			for _, b := range []ld.Bid{bid(1, 3), bid(2, 3)} {
				atLeast, _ := v.Chance(b)
				assert.Equal(t, 1.0, atLeast, "%v among %d dice of %d sides", b, total, sides)
			}
		}
		atLeast, _ := ld.View{TotalDice: total, Wild: 1, Rules: ld.Rules{Sides: 3}}.Chance(bid(1, 3))
		assert.LessOrEqual(t, atLeast, 1.0, total)
	}
}

func TestChanceKnowsNoOneSidedDice(t *testing.T) {
	atLeast, exactly := ld.View{TotalDice: 2, Rules: ld.Rules{Sides: 1}}.Chance(bid(2, 1))
	assert.Zero(t, atLeast+exactly)
}

func TestChanceAnswersForAnyViewAndBid(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v := ld.View{Hand: hand(1, 1, 2), TotalDice: 10}
		b := bid(2, 1)
		*oneOf(t, "field", &v.TotalDice, &v.Rules.Sides, &b.Quantity, (*int)(&v.Wild), (*int)(&b.Face)) = anyInt.Draw(t, "value")
		atLeast, exactly := v.Chance(b)
		require.True(t, 0 <= exactly && exactly <= atLeast && atLeast <= 1, "%v, %v", atLeast, exactly)
		possible := 3 <= v.TotalDice && v.TotalDice <= 120 && 0 <= v.Rules.Sides && v.Rules.Sides <= 6 && v.Rules.Sides != 1 &&
			1 <= b.Face && b.Face <= 6 && 1 <= b.Quantity && b.Quantity <= 9
		require.Equal(t, possible, atLeast > 0)
	})
}

// The law of sampling: given the true dice, a sample plays on as the real game does.
func TestASamplePlaysOnAsTheRealGame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := drawConfig(t)
		g := drawUnfinished(t, c)
		v := overTheWire(g.View(drawSeat(t, g)))
		sample, err := v.Sample(ld.RNGFunc(func(throw ld.Throw) (ld.Hand, error) {
			require.False(t, throw.Round == 1 && throw.Seat == v.Seat, "the viewer's hand is not rolled")
			throw.Round += v.RoundNumber - 1
			return c.RNG.Roll(throw)
		}))
		require.NoError(t, err)

		for range 30 {
			for _, seat := range []ld.Seat{g.Turn(), drawSeat(t, g)} {
				require.Equal(t, countedFrom(v, g.View(seat)), sample.View(seat))
			}
			m := drawMove(t, g)
			var sampleErr error
			g, err = g.Apply(m)
			sample, sampleErr = sample.Apply(m)
			require.Equal(t, err, sampleErr)
		}
	})
}

// replaysAndSaves checks that a sample can be replayed and saved like any other game.
func replaysAndSaves(t require.TestingT, sample ld.Game) {
	require.True(t, sample.Equal(must(found(sample.At(0)).Apply(sample.Moves()...))))
	loaded := must(load(save(sample), nil))
	require.True(t, sample.Equal(loaded))
	require.Equal(t, snapshot(sample), snapshot(loaded))
}

func TestASampleIsAnOrdinaryGameThatSharesNothingWithItsView(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := drawUnfinished(t, drawConfig(t))
		v := g.View(drawSeat(t, g))
		sample := must(v.Sample(oneOf(t, "other", nil, ld.Seeded(9))))
		require.Equal(t, v.Bids, sample.Moves())
		before := snapshot(sample)
		scribble(reflect.ValueOf(v))
		require.Equal(t, before, snapshot(sample))
		replaysAndSaves(t, sample)
		replaysAndSaves(t, after(sample, "resign"))
	})
}

func TestASampleKnowsWhoHasHadPalifico(t *testing.T) {
	twos := ld.RNGFunc(func(t ld.Throw) (ld.Hand, error) { return ld.NewHand(slices.Repeat([]ld.Face{2}, t.Dice)...) })
	start := func(had ...ld.Seat) ld.View {
		c := ld.Config{Players: names[:3], Rules: ld.Perudo(), RNG: twos, StartDice: []int{2, 4, 4}, Midgame: ld.Midgame{HadPalifico: had}}
		return must(ld.New(c)).View(1)
	}
	assert.True(t, after(must(start().Sample(twos)), "1 six", "liar").View(1).Palifico)
	assert.False(t, after(must(start(0).Sample(twos)), "1 six", "liar").View(1).Palifico)
}

// palificoView is blue's, two bids into red's palifico round, with gold out.
func palificoView() ld.View {
	return after(dealt(ld.Perudo(), "23 345 456 -"), "5 twos", "liar", "2 fours", "3 fours").View(1)
}

func TestSampleNamesWhatFitsNoGame(t *testing.T) {
	for want, edit := range map[string]func(*ld.View){
		"number of Players is 0":             func(v *ld.View) { *v = ld.View{} },
		"Rules.Sides is 9":                   func(v *ld.View) { v.Rules.Sides = 9 },
		`Players has "red" twice`:            func(v *ld.View) { v.Players[1].Name = "red" },
		"Players[2] has Seat 1":              func(v *ld.View) { v.Players[2].Seat = 1 },
		"Players[2] has Seat 2 and Dice 6":   func(v *ld.View) { v.Players[2].Dice = 6 },
		"and Dice -1":                        func(v *ld.View) { v.Players[3].Dice = -1 },
		"fewer than two Players":             func(v *ld.View) { v.Players[1].Dice, v.Players[2].Dice = 0, 0 },
		"Seat is 4: it must be from 0 to 3,": func(v *ld.View) { v.Seat, v.Hand = 4, hand() },
		"Seat is -1":                         func(v *ld.View) { v.Seat = ld.NoSeat },
		"the 3 dice of seat 1":               func(v *ld.View) { v.Hand = hand() },
		"the 0 dice of seat 3":               func(v *ld.View) { v.Seat = 3 },
		"with faces up to 5":                 func(v *ld.View) { v.Rules.Sides, v.Hand = 5, hand(1, 1, 6) },
		"Turn is 3, which":                   func(v *ld.View) { v.Turn, v.Bids = 3, nil },
		"Turn is 1, but Bids leave seat 2":   func(v *ld.View) { v.Turn = 1 },
		"Bids[0].Seat is 16":                 func(v *ld.View) { v.Bids[0].Seat = 16 },
		`Bids[1]: "green" is not on turn`:    func(v *ld.View) { v.Bids[1].Seat = 2 },
		"Bids[1]: 3 fives cannot follow":     func(v *ld.View) { v.Bids[1].Bid.Face = 5 },
		"Bids[1] is no bid":                  func(v *ld.View) { v.Bids[1].Action = ld.ActionChallenge },
		"HadPalifico has seat 4":             func(v *ld.View) { v.HadPalifico = []ld.Seat{0, 4} },
		"HadPalifico lacks seat 0":           func(v *ld.View) { v.HadPalifico = []ld.Seat{1} },
		"but seat 0 has 2":                   func(v *ld.View) { v.Players[0].Dice = 2 },
		"the rules have no palifico":         func(v *ld.View) { v.Rules.Palifico = ld.NoPalifico },
	} {
		v := palificoView()
		edit(&v)
		g, err := v.Sample(ld.RNGFunc(nil))
		assert.Equal(t, ld.ErrInvalidView, codeOf(err), want)
		assert.ErrorContains(t, err, want)
		assert.NotErrorAs(t, err, new(*ld.MoveError), "no move of the caller's was refused")
		assert.Zero(t, g)
	}
}

func TestSampleNeedsARoundInPlayAndWorkingDice(t *testing.T) {
	assert.Equal(t, ld.ErrGameOver, codeOf(errorOf(after(twoHands(), "resign").View(0).Sample(nil))))
	g, err := palificoView().Sample(ld.Scripted([][]ld.Face{{1}, nil, {2, 2}}))
	assert.Equal(t, ld.ErrRollFailed, codeOf(err))
	assert.Zero(t, g)
}

func TestAShortScriptSaysWhereASamplesDiceComeFrom(t *testing.T) {
	_, err := twoHands().View(0).Sample(ld.Scripted([][]ld.Face{nil, {2, 2}}))
	assert.Regexp(t, "seat 1 needs a hand of 5: .* a sample has as many as its View$", err)
}

// sampleOrRefuse checks that Sample either refuses v, or returns a game with that very view.
func sampleOrRefuse(t require.TestingT, v ld.View) {
	for m := range v.LegalMoves().All() {
		require.True(t, m.Action != ld.ActionBid || 1 <= m.Bid.Quantity && m.Bid.Quantity <= 120, m)
	}
	sample, err := v.Sample(ld.Seeded(1))
	if err != nil {
		require.Equal(t, map[bool]ld.Error{false: ld.ErrInvalidView, true: ld.ErrGameOver}[v.Turn == ld.NoSeat], codeOf(err))
		return
	}
	read := func(v ld.View) string {
		return fmt.Sprintf("%d %v %#v %#v %t %v %d %#v", v.Seat, v.Hand, v.Players, filled(v.Rules), v.Palifico,
			slices.Sorted(slices.Values(v.HadPalifico)), v.Turn, append([]ld.Move{}, v.Bids...))
	}
	require.Equal(t, read(v), read(sample.View(v.Seat)))
	replaysAndSaves(t, sample)
}

func TestAnEditedViewIsRefusedOrSampledFaithfully(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := drawUnfinished(t, drawConfig(t))
		v := g.View(drawSeat(t, g))
		numbers := []*int{(*int)(&v.Seat), (*int)(&v.Turn), &v.Rules.Sides, &v.Rules.DicePerPlayer, (*int)(&v.Rules.Wild)}
		for i := range v.Players {
			numbers = append(numbers, &v.Players[i].Dice, (*int)(&v.Players[i].Seat))
		}
		for i := range v.Bids {
			numbers = append(numbers, (*int)(&v.Bids[i].Seat), &v.Bids[i].Bid.Quantity, (*int)(&v.Bids[i].Bid.Face))
		}
		for i := range v.HadPalifico {
			numbers = append(numbers, (*int)(&v.HadPalifico[i]))
		}
		*numbers[between(t, "field", 0, len(numbers)-1)] = anyInt.Draw(t, "value")
		v.Palifico = oneOf(t, "palifico", v.Palifico, v.Palifico, !v.Palifico)
		sampleOrRefuse(t, v)
	})
}

func FuzzSample(f *testing.F) {
	for _, v := range []ld.View{palificoView(), twoHands().View(ld.NoSeat), threeRounds().View(2)} {
		v.LastRound = nil // Sample does not read it
		f.Add(must(json.Marshal(v)))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var v ld.View
		_ = json.Unmarshal(data, &v) // a view that is half read is a case too
		sampleOrRefuse(t, v)
	})
}
