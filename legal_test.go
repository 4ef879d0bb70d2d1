package liarsdice_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	ld "github.com/liarsdice/liarsdice"
)

func TestLegalMovesAreExactlyTheAcceptedOnes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := drawGame(t, drawConfig(t))
		for _, seat := range []ld.Seat{g.Turn(), drawSeat(t, g)} {
			var accepted []ld.Move
			for _, m := range everyMove(seat, g.TotalDice()) {
				if _, err := g.Apply(m); err == nil {
					accepted = append(accepted, m)
				}
			}
			legal := g.LegalMoves(seat)
			require.Equal(t, accepted, slices.Collect(legal.All()))
			require.Equal(t, len(accepted), legal.Len())
			for i, m := range accepted {
				require.Equal(t, m, legal.At(i))
			}
			require.True(t, len(accepted) > 0 || g.Over() || seat != g.Turn(), "the seat on turn always has a move")
			for _, i := range []int{-1, len(accepted)} {
				want := fmt.Sprintf("liarsdice: MoveList index %d out of range with length %d", i, len(accepted))
				require.PanicsWithValue(t, want, func() { legal.At(i) })
			}
		}
	})
}

func TestARefusalNamesTheCauseAndALegalBid(t *testing.T) {
	classic := after(twoHands(), "3 fours")
	strict := after(dealt(ld.Rules{Raise: ld.QuantityOrFace}, "12246 24456"), "3 fours")
	perudo := dealt(ld.Perudo(), "23 345 456")
	boxed := after(dealt(ld.Rules{Wild: 1, Raise: ld.WildDoubleStrict}, "12246 24456"), "5 fours")
	bar := dealt(ld.Rules{Wild: 1, WildBids: ld.NoWildBids}, "12246 24456")
	palifico := after(perudo, "5 twos", "liar", "2 fours")
	for _, c := range []struct {
		g          ld.Game
		text, want string
	}{
		{classic, "3 twos", "3 twos does not beat 3 fours: bid at least 4 twos"},
		{classic, "11 twos", "11 twos is more than the 10 dice in play: bid at most 10 twos"},
		{classic, "red: 4 fours", `"red" is not on turn: wait for "blue"`},
		{classic, "nobody: liar", "there is no seat -1: seats go from 0 to 1"},
		{classic, "spot on", "you cannot call spot on under these rules"},
		{after(classic, "10 fours"), "10 twos", "10 twos does not beat 10 fours: the lowest bid is 10 fives"},
		{after(classic, "10 sixes"), "10 twos", "10 twos does not beat 10 sixes: no bid is left, so challenge"},
		{after(classic, "resign"), "red: liar", `the game is over: "red" has won`},
		{strict, "4 fives", "4 fives is too high after 3 fours, as a raise may not lift both the quantity and the face: bid 3 fives"},
		{strict, "4 twos", "4 twos cannot follow 3 fours, as a raise may not lower the face: the lowest bid is 3 fives"},
		{boxed, "6 fives", "6 fives is too high after 5 fours, as a raise may not lift both the quantity and the face: bid 5 fives"},
		{boxed, "6 twos", "6 twos cannot follow 5 fours, as a raise may not lower the face: the lowest bid is 5 fives"},
		{after(dealt(ld.Rules{Wild: 1, Raise: ld.WildDoubleNeverLower}, "12246 24456"), "4 fours"), "5 threes", "5 threes cannot follow 4 fours, as a raise may not lower the face: the lowest bid is 4 fives"},
		{after(dealt(ld.Rules{Raise: ld.NeverLower}, "12246 24456"), "4 fours"), "5 threes", "5 threes cannot follow 4 fours, as a raise may not lower the face: the lowest bid is 4 fives"},
		{after(dealt(ld.Rules{Raise: ld.FaceFirst}, "12246 24456"), "4 fours"), "5 threes", "5 threes cannot follow 4 fours, as a raise may not lower the face: the lowest bid is 5 fours"},
		{boxed, "2 ones", "2 ones does not beat 5 fours: bid at least 3 ones"},
		{bar, "2 ones", "2 ones cannot be bid, as these rules allow no bid on the wild face: the lowest bid is 1 two"},
		{dealt(ld.Rules{Wild: 6, WildBids: ld.NoWildOpening}, "1 1"), "1 six", "1 six cannot open a round, as that face is wild: the lowest bid is 1 one"},
		{perudo, "liar", "there is no bid to call yet: the round must open with a bid"},
		{perudo, "2 ones", "2 ones cannot open a round, as that face is wild: the lowest bid is 1 two"},
		{after(perudo, "resign"), "red: 1 two", `"red" is out of the game`},
		{after(perudo, "1 two"), "red: calza", "you cannot call spot on against your own bid"},
		{after(dealt(ld.Perudo(), "22 24"), "3 twos"), "calza", "you cannot call spot on with two players left"},
		{palifico, "calza", "you cannot call spot on in a palifico round"},
		{palifico, "3 fives", "3 fives cannot follow 2 fours, as a palifico round keeps its face: the lowest bid is 3 fours"},
		{dealt(ld.Rules{MinOpening: ld.OnePerPlayer}, "11 22 33"), "2 twos", "2 twos cannot open a round, which needs a die for each of the 3 players: bid at least 3 twos"},
		{after(dealt(ld.Rules{Wild: 1, Raise: ld.WildOverHalf}, "11 22"), "2 twos"), "1 one", "1 one cannot follow 2 twos, as a bid onto the wild face needs more than half as many dice: bid at least 2 ones"},
		{after(strict, "10 fours"), "10 fours", "10 fours does not beat 10 fours: the lowest bid is 10 fives"},
		{classic, "3 fours", "3 fours does not beat 3 fours: bid at least 4 fours"},
		{dealt(ld.Rules{Sides: 4}, "1 1"), "1 five", "there is no face 5: bid on a face from 1 to 4"},
	} {
		_, err := try(c.g, c.text)
		assert.EqualError(t, err, c.want)
	}
}

func TestAdviceOnAFaceWithOneLegalQuantityCanBeTypedBack(t *testing.T) {
	for _, rule := range raiseRules {
		start, tried := dealt(ld.Rules{Wild: 1, Raise: rule}, "12246 24456"), 0
		for opening := range start.LegalMoves(0).All() {
			g := must(start.Apply(opening))
			for _, m := range everyBid(1, g.TotalDice()) {
				legal, ok := g.LegalMoves(1).BidsOn(m.Bid.Face)
				if !ok || legal.Min != legal.Max || m.Bid.Quantity == legal.Min {
					continue
				}
				var refusal *ld.MoveError
				require.ErrorAs(t, errorOf(g.Apply(m)), &refusal)
				require.Equal(t, bid(legal.Min, legal.Face), refusal.Nearest)

				_, advice, _ := strings.Cut(refusal.Message, ": ")
				typed, err := ld.ParseMove(1, advice)
				require.NoError(t, err, refusal.Message)
				require.Equal(t, refusal.Nearest, typed.Bid, refusal.Message)
				tried++
			}
		}
		assert.Positive(t, tried, rule)
	}
}

// ReasonOpening would suggest that the face may be bid later in the round.
func TestAFaceThatMayNeverBeBidHasNoReason(t *testing.T) {
	for rules, want := range map[string]ld.Reason{
		"wild=1 wildBids=no-opening": ld.ReasonOpening, "wild=1 wildBids=never": "", "perudo wildBids=never": "",
	} {
		facts := factsOf(errorOf(try(dealt(must(ld.ParseRules(rules)), "12 34"), "2 ones")))
		assert.Equal(t, ld.ErrFaceBarred, facts.Code, rules)
		assert.Equal(t, want, facts.Reason, rules)
	}
}

func TestAMalformedMoveSaysHowToCorrectIt(t *testing.T) {
	for m, want := range map[ld.Move]string{
		{Action: "pass"}: `unknown action "pass": use "bid", "challenge", "spot-on" or "forfeit"`,
		{}:               `unknown action "": use "bid", "challenge", "spot-on" or "forfeit"`,
		{Action: ld.ActionChallenge, Bid: bid(1, 2)}: "a challenge carries no bid: leave out 1 two",
		{Action: ld.ActionBid, Bid: bid(0, 2)}:       "0 twos is no bid: bid at least 1 die",
	} {
		assert.EqualError(t, errorOf(twoHands().Apply(m)), want)
	}
}

func TestTheJSONOfAMoveErrorNeverChanges(t *testing.T) {
	g := after(twoHands(), "3 fours")
	for text, want := range map[string]string{
		"11 twos": `{"code": "bid-too-high", "reason": "dice-in-play", "turn": 1, "message": "",
			"move": {"seat": 1, "action": "bid", "bid": {"quantity": 11, "face": 2}},
			"standing": {"quantity": 3, "face": 4}, "nearest": {"quantity": 10, "face": 2}}`,
		"red: liar": `{"code": "not-your-turn", "turn": 1, "message": "",
			"move": {"seat": 0, "action": "challenge"}, "standing": {"quantity": 3, "face": 4}}`,
	} {
		assert.JSONEq(t, want, string(must(json.Marshal(factsOf(errorOf(try(g, text)))))))
	}
}

func TestNoSeatWrapsAroundIntoARealOne(t *testing.T) {
	g := after(dealt(ld.Perudo(), "12 34 56"), "1 two")
	rapid.Check(t, func(t *rapid.T) {
		seat := ld.Seat(anyInt.Filter(func(n int) bool { return n < 0 || n > 2 }).Draw(t, "seat"))
		for _, text := range []string{"2 twos", "liar", "calza", "resign"} {
			_, err := g.Apply(must(ld.ParseMove(seat, text)))
			require.ErrorIs(t, err, ld.ErrNotPlaying)
		}
		require.Equal(t, g.View(ld.NoSeat), g.View(seat))
		require.Equal(t, ld.Player{Seat: ld.NoSeat}, g.Player(seat))
		require.Zero(t, g.Hand(seat))
		require.Zero(t, g.LegalMoves(seat).Len())
	})
}

func TestNonsenseNeitherOpensNorRaises(t *testing.T) {
	for _, g := range []ld.Game{twoHands(), after(twoHands(), "1 two")} {
		for b, code := range map[ld.Bid]ld.Error{
			bid(0, 3): ld.ErrInvalidBid, bid(-1, 3): ld.ErrInvalidBid, bid(2, 7): ld.ErrInvalidBid,
			bid(2, 0): ld.ErrInvalidBid, bid(999, 6): ld.ErrBidTooHigh,
		} {
			_, err := g.Bid(g.Turn(), b)
			assert.ErrorIs(t, err, code, b)
		}
	}
}

func TestNoRoundOpensWithAChallenge(t *testing.T) {
	refused(t, twoHands(), "liar", ld.ErrNoBid)
	refused(t, after(twoHands(), "1 two", "liar"), "liar", ld.ErrNoBid)
}

// OpenSpiel counts 294,883 histories for two players with one die each, 7 of
// them during the rolling, and 147,420 finished games.
func TestTheOneDieMoveTree(t *testing.T) {
	states, finished := 0, 0
	for deal := range 36 {
		s, f := walk(dealt(ld.Rules{}, fmt.Sprint(deal/6+1, deal%6+1)))
		require.Equal(t, [2]int{8191, 4095}, [2]int{s, f})
		states, finished = states+s, finished+f
	}
	assert.Equal(t, [2]int{294_883 - 7, 147_420}, [2]int{states, finished})
}

func TestEachRaiseRuleHasTheModelsMoveTree(t *testing.T) {
	for _, rule := range raiseRules {
		rules := ld.Rules{DicePerPlayer: 1, Sides: 4, Wild: 2, Raise: rule, SpotOn: ld.OthersLose}
		c := ld.Config{Players: names[:2], Rules: rules, RNG: ld.Seeded(1)}
		assert.Equal(t, fmt.Sprint(newModel(c).walk()), fmt.Sprint(walk(must(ld.New(c)))), cmp.Or(rule, "quantity-first"))
	}
}
