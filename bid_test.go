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
	assert.Equal(t, "[{2 4 10} {3 4 10} {4 4 10} {5 4 10} {6 4 10} {1 5 10}]", ranges(after(twoHands(), "four ones")))
}

func TestEachRaiseRuleAfterThreeFours(t *testing.T) {
	for rule, want := range map[ld.RaiseRule]string{
		ld.QuantityFirst:  "[{5 3 10} {6 3 10} {1 4 10} {2 4 10} {3 4 10} {4 4 10}]",
		ld.FaceFirst:      "[{4 4 10} {5 1 10} {6 1 10}]",
		ld.NeverLower:     "[{5 3 10} {6 3 10} {4 4 10}]",
		ld.QuantityOrFace: "[{5 3 3} {6 3 3} {4 4 10}]",
		ld.WildDouble:     "[{5 3 10} {6 3 10} {2 4 10} {3 4 10} {4 4 10} {1 2 10}]",
		ld.WildOverHalf:   "[{5 3 10} {6 3 10} {2 4 10} {3 4 10} {4 4 10} {1 2 10}]",
		ld.WildHighest:    "[{5 3 10} {6 3 10} {1 3 10} {2 4 10} {3 4 10} {4 4 10}]",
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
	assert.Contains(t, g.View(0).Ranges, ld.BidRange{Face: 2, Min: 1, Max: 15})
	assert.Contains(t, ranges(after(g, "5 threes")), "{1 3 15}")
	assert.Equal(t, "[{2 7 15} {3 7 15} {4 7 15} {5 7 15} {6 7 15} {1 4 15}]", ranges(after(g, "5 threes", "3 ones")))
}

func TestWildOverHalfOpensOnOnesAndNeedsMoreThanHalf(t *testing.T) {
	g := dealt(ld.Rules{Wild: 1, Raise: ld.WildOverHalf}, "12246 24456")
	assert.Equal(t, bid(5, 2), found(after(g, "2 ones").MinBid()))
	refused(t, after(g, "4 threes"), "2 ones", ld.ErrBidTooLow)
	assert.Contains(t, ranges(after(g, "4 threes")), "{1 3 10}")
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
	assert.Equal(t, "[{5 2 5} {6 2 5} {1 3 5} {2 3 5} {3 3 5} {4 3 5}]", ranges(g), "blue has one die")
	assert.Equal(t, "[{1 4 5}]", ranges(after(g, "3 ones")), "green has three")
}

func TestTheLargestTableKeepsItsHighestBids(t *testing.T) {
	rules := ld.Rules{MaxPlayers: 12, DicePerPlayer: 10, Wild: 1, Raise: ld.WildDouble}
	g := after(must(ld.New(ld.Config{Players: names, Rules: rules})), "120 sixes", "120 ones")
	assert.Equal(t, 1, g.LegalMoves(2).Len())
	for _, ones := range []string{"119 ones", "120 ones"} { // the most that a rule can ask for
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
