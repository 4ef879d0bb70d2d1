package liarsdice_test

import (
	"cmp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	ld "github.com/liarsdice/liarsdice"
)

func TestRaisesAfterFourOnes(t *testing.T) {
	assert.Equal(t, "4 to 10 twos, 4 to 10 threes, 4 to 10 fours, 4 to 10 fives, 4 to 10 sixes, 5 to 10 ones", ranges(after(twoHands(), "four ones")))
}

func TestEachRaiseRuleAfterThreeFours(t *testing.T) {
	for rule, want := range map[ld.RaiseRule]string{
		ld.QuantityFirst:  "3 to 10 fives, 3 to 10 sixes, 4 to 10 ones, 4 to 10 twos, 4 to 10 threes, 4 to 10 fours",
		ld.FaceFirst:      "4 to 10 fours, 1 to 10 fives, 1 to 10 sixes",
		ld.NeverLower:     "3 to 10 fives, 3 to 10 sixes, 4 to 10 fours",
		ld.QuantityOrFace: "exactly 3 fives, exactly 3 sixes, 4 to 10 fours",
		ld.WildDouble:     "3 to 10 fives, 3 to 10 sixes, 4 to 10 twos, 4 to 10 threes, 4 to 10 fours, 2 to 10 ones",
		ld.WildHalf:       "3 to 10 fives, 3 to 10 sixes, 4 to 10 twos, 4 to 10 threes, 4 to 10 fours, 2 to 10 ones",
		ld.WildOverHalf:   "3 to 10 fives, 3 to 10 sixes, 4 to 10 twos, 4 to 10 threes, 4 to 10 fours, 2 to 10 ones",
		ld.WildHighest:    "3 to 10 fives, 3 to 10 sixes, 3 to 10 ones, 4 to 10 twos, 4 to 10 threes, 4 to 10 fours",
	} {
		assert.Equal(t, want, ranges(after(dealt(ld.Rules{Raise: rule, Wild: 1}, "12246 24456"), "3 fours")), rule)
	}
}

func TestBidsDoNotWrapAfterTheHighest(t *testing.T) {
	g := after(twoHands(), "10 sixes")
	refused(t, g, "1 two", ld.ErrBidTooLow)
	assert.Equal(t, 1, g.LegalMoves(1).Len())
}

func TestPerudoHalvesOntoOnesAndDoublesOffThem(t *testing.T) {
	g := dealt(ld.Perudo(), "12246 24456 11335")
	refused(t, g, "9 ones", ld.ErrFaceBarred)
	assert.Equal(t, "1 to 15 twos, 1 to 15 threes, 1 to 15 fours, 1 to 15 fives, 1 to 15 sixes", ranges(g))
	assert.Contains(t, ranges(after(g, "5 threes")), ", 3 to 15 ones")
	assert.Equal(t, "7 to 15 twos, 7 to 15 threes, 7 to 15 fours, 7 to 15 fives, 7 to 15 sixes, 4 to 15 ones", ranges(after(g, "5 threes", "3 ones")))
}

func TestWildDoubleNeverLowerLowersTheFaceOnlyByWayOfTheWilds(t *testing.T) {
	g := dealt(ld.Rules{Wild: 1, Raise: ld.WildDoubleNeverLower}, "12246 24456 11335")
	assert.Equal(t, "1 to 15 twos, 1 to 15 threes, 1 to 15 fours, 1 to 15 fives, 1 to 15 sixes", ranges(g))
	refused(t, g, "1 one", ld.ErrFaceBarred)

	fours := after(g, "4 fours")
	assert.Equal(t, "4 to 15 fives, 4 to 15 sixes, 2 to 15 ones, 5 to 15 fours", ranges(fours))
	refused(t, fours, "5 threes", ld.ErrFaceBarred)
	refused(t, fours, "15 twos", ld.ErrFaceBarred)
	refused(t, fours, "3 fives", ld.ErrBidTooLow)
	refused(t, fours, "1 one", ld.ErrBidTooLow)

	sixes := after(g, "5 sixes")
	assert.Equal(t, "6 to 15 sixes, 3 to 15 ones", ranges(sixes))
	refused(t, sixes, "6 fives", ld.ErrFaceBarred)
	refused(t, sixes, "2 ones", ld.ErrBidTooLow)

	ones := after(fours, "2 ones")
	assert.Equal(t, "5 to 15 twos, 5 to 15 threes, 5 to 15 fours, 5 to 15 fives, 5 to 15 sixes, 3 to 15 ones", ranges(ones))
	refused(t, ones, "4 sixes", ld.ErrBidTooLow)
}

func TestWildDoubleNeverLowerWithAnotherWildFace(t *testing.T) {
	threesWild := dealt(ld.Rules{Wild: 3, Raise: ld.WildDoubleNeverLower}, "12246 24456")
	refused(t, threesWild, "1 three", ld.ErrFaceBarred)
	assert.Equal(t, "4 to 10 fives, 4 to 10 sixes, 2 to 10 threes, 5 to 10 fours", ranges(after(threesWild, "4 fours")))
	assert.Equal(t, "5 to 10 ones, 5 to 10 twos, 5 to 10 fours, 5 to 10 fives, 5 to 10 sixes, 3 to 10 threes", ranges(after(threesWild, "4 fours", "2 threes")))

	sixesWild := dealt(ld.Rules{Wild: 6, Raise: ld.WildDoubleNeverLower}, "12246 24456")
	refused(t, sixesWild, "1 six", ld.ErrFaceBarred)
	assert.Equal(t, "4 to 10 fives, 2 to 10 sixes, 5 to 10 fours", ranges(after(sixesWild, "4 fours")))
	assert.Equal(t, "5 to 10 ones, 5 to 10 twos, 5 to 10 threes, 5 to 10 fours, 5 to 10 fives, 3 to 10 sixes", ranges(after(sixesWild, "4 fours", "2 sixes")))
}

func TestWildDoubleStrictChangesOnlyTheQuantityOrOnlyTheFace(t *testing.T) {
	g := dealt(ld.Rules{Wild: 1, Raise: ld.WildDoubleStrict}, "12246 24456")
	refused(t, g, "2 ones", ld.ErrFaceBarred)
	assert.Equal(t, "exactly 5 fives, exactly 5 sixes, 6 to 10 fours, 3 to 10 ones", ranges(after(g, "5 fours")))
	assert.Equal(t, "7 to 10 twos, 7 to 10 threes, 7 to 10 fours, 7 to 10 fives, 7 to 10 sixes, 4 to 10 ones", ranges(after(g, "5 fours", "3 ones")))

	sixesWild := dealt(ld.Rules{Wild: 6, Raise: ld.WildDoubleStrict}, "12246 24456")
	assert.Equal(t, "exactly 5 fives, 6 to 10 fours, 3 to 10 sixes", ranges(after(sixesWild, "5 fours")))
}

func TestNoWildOpeningBarsOnlyTheFirstBid(t *testing.T) {
	g := dealt(ld.Rules{Wild: 1, WildBids: ld.NoWildOpening, Sides: 3}, "12 23")
	assert.Equal(t, "1 to 4 twos, 1 to 4 threes", ranges(g))
	assert.Equal(t, "1 to 4 threes, 2 to 4 ones, 2 to 4 twos", ranges(after(g, "1 two")))
}

func TestNoWildBidsBarsTheFaceButStillCountsIt(t *testing.T) {
	g := dealt(ld.Rules{Wild: 1, WildBids: ld.NoWildBids, Sides: 3}, "12 23")
	assert.Equal(t, "1 to 4 twos, 1 to 4 threes", ranges(g))
	assert.Equal(t, "1 to 4 threes, 2 to 4 twos", ranges(after(g, "1 two")))
	assert.Equal(t, 3, found(after(g, "3 twos", "liar").LastRound()).Count)
}

func TestWildBidsBarsNothingInPalifico(t *testing.T) {
	for _, rule := range []ld.WildBidRule{ld.NoWildOpening, ld.NoWildBids} {
		g := after(dealt(ld.Rules{Wild: 1, WildBids: rule, Palifico: ld.FaceLocked}, "23 34 45"), "5 twos", "liar")
		assert.Equal(t, "2 to 5 ones", ranges(after(g, "1 one")), rule)
	}
}

func TestWildHalfOpensOnOnesAndTakesExactlyHalf(t *testing.T) {
	g := dealt(ld.Rules{Wild: 1, Raise: ld.WildHalf}, "12246 24456")
	assert.Equal(t, bid(5, 2), found(after(g, "2 ones").MinBid()))
	assert.Equal(t, bid(7, 2), found(after(g, "6 fives", "3 ones").MinBid()))
	refused(t, after(g, "7 fives"), "3 ones", ld.ErrBidTooLow)
}

func TestWildOverHalfOpensOnOnesAndNeedsMoreThanHalf(t *testing.T) {
	g := dealt(ld.Rules{Wild: 1, Raise: ld.WildOverHalf}, "12246 24456")
	assert.Equal(t, bid(5, 2), found(after(g, "2 ones").MinBid()))
	refused(t, after(g, "4 threes"), "2 ones", ld.ErrBidTooLow)
	assert.Contains(t, ranges(after(g, "4 threes")), ", 3 to 10 ones")
}

func TestWildHighestPutsOnesAboveSixes(t *testing.T) {
	g := after(dealt(ld.Rules{Wild: 1, Raise: ld.WildHighest}, "12246 24456"), "3 sixes", "3 ones")
	refused(t, g, "3 sixes", ld.ErrBidTooLow)
	assert.Equal(t, bid(4, 2), found(g.MinBid()))
}

func TestOnePerPlayerCountsThoseWithDice(t *testing.T) {
	g := dealt(ld.Rules{MinOpening: ld.OnePerPlayer}, "1 22 33")
	refused(t, g, "2 sixes", ld.ErrBidTooLow)
	assert.Equal(t, bid(2, 1), found(after(g, "3 ones", "liar").MinBid()), "red is out")
}

func TestOneDieFreeLetsOnlyOneDieChangeTheFace(t *testing.T) {
	g := after(dealt(must(ld.ParseRules("perudo palifico=one-die-free")), "23 3 456"), "5 twos", "liar", "2 fours")
	assert.Equal(t, "2 to 5 fives, 2 to 5 sixes, 3 to 5 ones, 3 to 5 twos, 3 to 5 threes, 3 to 5 fours", ranges(g), "blue has one die")
	assert.Equal(t, "4 to 5 ones", ranges(after(g, "3 ones")), "green has three")
}

func TestTheLargestTableKeepsItsHighestBids(t *testing.T) {
	rules := ld.Rules{MaxPlayers: 12, DicePerPlayer: 10, Wild: 1, Raise: ld.WildDouble}
	g := after(must(ld.New(ld.Config{Players: names, Rules: rules})), "120 sixes", "120 ones")
	assert.Equal(t, 1, g.LegalMoves(2).Len())
	for _, ones := range []string{"119 ones", "120 ones"} { // a raise would need over 238 twos, which must not pass for a barred face
		refused(t, after(found(g.At(1)), ones), "120 twos", ld.ErrBidTooLow)
	}

	rules.Raise = ld.QuantityFirst
	legal := must(ld.New(ld.Config{Players: names, Rules: rules})).LegalMoves(0)
	require.Equal(t, 720, legal.Len())
	for i := range 720 {
		require.Equal(t, bid(i%120+1, ld.Face(i/120+1)), legal.At(i).Bid)
	}
}

func TestCompareIsATotalOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rules := drawRules(t)
		bids := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) ld.Bid {
			return bid(oneOf(t, "quantity", between(t, "usual", 1, 120), anyInt.Draw(t, "odd")), ld.Face(between(t, "face", 1, 6)))
		}), 10, 20).Draw(t, "bids")
		// If the sorted list agrees with Compare on every pair, the order is total.
		slices.SortFunc(bids, rules.Compare)
		bids = slices.Compact(bids)
		for i, a := range bids {
			for j, b := range bids {
				require.Equal(t, cmp.Compare(i, j), rules.Compare(a, b), "%v, %v", a, b)
				if min(a.Quantity, b.Quantity) >= 1 && max(a.Quantity, b.Quantity) <= 120 {
					require.Equal(t, cmp.Compare(rank(rules, a), rank(rules, b)), rules.Compare(a, b), "%v, %v", a, b)
				}
			}
		}
	})
}
