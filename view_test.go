package liarsdice_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log/slog"
	"math"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	ld "github.com/liarsdice/liarsdice"
)

var addresses = regexp.MustCompile(`\b0x[0-9a-f]+`)

// printed returns v under every fmt verb, both slog handlers and JSON.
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
	return out.String()
}

const (
	textVerbs = "vsqtcUefgwp" // those that print an address as 0x…, or not at all
	allVerbs  = textVerbs + "bodxX"
)

func TestASeatLearnsNothingOfOtherHands(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := drawGame(t, drawConfig(t))
		if g.Over() {
			g = found(g.At(g.Step() - 1))
		}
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
			require.Equal(t, fmt.Sprint(errorOf(g.Apply(m))), fmt.Sprint(errorOf(twin.Apply(m))))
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
		for _, v := range []any{rng, &rng, c, &c, g, host{g, c, rng}, &host{g, c, rng}, g.View(0), g.Record()} {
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

func TestAViewSurvivesJSON(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := drawGame(t, drawConfig(t))
		v := g.View(drawSeat(t, g))
		data := must(json.Marshal(v))
		require.NotContains(t, string(bytes.Replace(data, []byte(`"lastRound":null`), nil, 1)), "null")
		var back ld.View
		require.NoError(t, json.Unmarshal(data, &back))
		require.Equal(t, v, back)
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
		"winner": -1
	}`, string(must(json.Marshal(g.View(1)))))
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
