package liarsdice_test

import (
	"cmp"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	ld "github.com/liarsdice/liarsdice"
)

// twoHands deals red and blue, who hold three fours between them.
func twoHands() ld.Game { return dealt(ld.Rules{}, "12246 24456") }

// ranges returns what the seat on turn may bid, as in "[{2 4 10}]": face, min, max.
func ranges(g ld.Game) string { return fmt.Sprint(g.View(g.Turn()).Ranges) }

func TestPresets(t *testing.T) {
	assert.Equal(t, ld.Rules{DicePerPlayer: 5, Sides: 6, MaxPlayers: 5}, ld.Classic())
	assert.Equal(t, ld.Classic(), twoHands().Rules())
	assert.Equal(t, ld.Rules{
		DicePerPlayer: 5, Sides: 6, MaxPlayers: 6,
		Wild: 1, Raise: "wild-double", SpotOn: "calza", Palifico: "face-locked",
	}, ld.Perudo())
	assert.Equal(t, "[ face-first never-lower quantity-or-face wild-double] winner rotate others-lose",
		fmt.Sprintf("%s %s %s %s", raiseRules, ld.WinnerOpens, ld.RotateOpens, ld.OthersLose))
}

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
	} {
		assert.Equal(t, want, ranges(after(dealt(ld.Rules{Raise: rule, Wild: 1}, "12246 24456"), "3 fours")), rule)
	}
}

func TestAHigherQuantityMayLowerTheFace(t *testing.T) {
	assert.Equal(t, bid(3, 3), found(after(twoHands(), "2 fives", "3 threes").StandingBid()).Bid)
}

func TestAnEqualOrLowerBidIsRefusedAndKeepsTheTurn(t *testing.T) {
	g := after(twoHands(), "3 fours")
	for _, text := range []string{"3 fours", "3 threes", "2 fours"} {
		refused(t, g, text, ld.ErrBidTooLow)
	}
	assert.Equal(t, g.SeatOf("blue"), g.Turn())
}

func TestABidHoldsAtOrBelowTheCount(t *testing.T) {
	for text, loser := range map[string]ld.Seat{"2 fours": 1, "3 fours": 1, "4 fours": 0} {
		assert.Equal(t, loser, found(after(twoHands(), text, "liar").LastRound()).Loser, text)
	}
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

func TestBidsDoNotWrapAfterTheHighest(t *testing.T) {
	g := after(twoHands(), "10 sixes")
	refused(t, g, "1 two", ld.ErrBidTooLow)
	assert.Equal(t, 1, g.LegalMoves(1).Len())
}

func TestNoRoundOpensWithAChallenge(t *testing.T) {
	refused(t, twoHands(), "liar", ld.ErrNoBid)
	refused(t, after(twoHands(), "1 two", "liar"), "liar", ld.ErrNoBid)
}

func TestTheLoserOpensInEveryView(t *testing.T) {
	g := after(dealt(ld.Rules{}, "12246 24456 11335"), "15 sixes", "liar")
	assert.Equal(t, []int{4, 5, 5}, diceOf(g))
	assert.Equal(t, ld.Seat(0), g.Turn())
	for seat := ld.NoSeat; seat < 3; seat++ {
		assert.Equal(t, ld.Seat(0), g.View(seat).Turn)
	}
}

func TestLeavingOnTurnStartsANewRoundAtTheNextSeat(t *testing.T) {
	g := after(dealt(ld.Rules{}, "12246 24456 11335"), "2 twos", "blue: resign")
	assert.Equal(t, ld.Seat(2), g.Turn())
	assert.Equal(t, 2, g.RoundNumber())
	assert.Empty(t, g.View(2).Bids)
	assert.Equal(t, 3, found(g.LastRound()).Count)
}

func TestBranchesKeepTheirOwnHistory(t *testing.T) {
	g := twoHands()
	for range 14 { // at every length, as long histories share memory
		a, b := after(g, "3 fives"), after(g, "4 twos")
		assert.Equal(t, append(g.Moves(), must(ld.ParseMove(g.Turn(), "3 fives"))), a.Moves())
		assert.Equal(t, append(g.Moves(), must(ld.ParseMove(g.Turn(), "4 twos"))), b.Moves())
		g = after(g, found(g.MinBid()).String())
	}
}

func TestOpenerRules(t *testing.T) {
	for rule, want := range map[ld.OpenerRule]ld.Seat{ld.LoserOpens: 2, ld.WinnerOpens: 3, ld.RotateOpens: 1} {
		g := after(dealt(ld.Rules{Opener: rule}, "11 22 33 44"), "1 one", "1 two", "1 six", "liar")
		assert.Equal(t, want, g.Turn(), rule)
	}
}

func TestWildsCountOnceTowardsEveryFace(t *testing.T) {
	g := dealt(ld.Rules{Wild: 2}, "12246 24456")
	assert.Equal(t, 3, found(after(g, "1 two", "liar").LastRound()).Count)
	r := found(after(g, "1 four", "liar").LastRound())
	assert.Equal(t, 6, r.Count)
	for f := ld.Face(-1); f <= 7; f++ {
		assert.Equal(t, f == 2 || f == 4, r.Counts(f), f)
		assert.False(t, found(after(g, "resign").LastRound()).Counts(f), "nothing counts with no bid")
	}
	assert.False(t, found(after(twoHands(), "1 four", "liar").LastRound()).Counts(0))
}

func TestPerudoHalvesOntoOnesAndDoublesOffThem(t *testing.T) {
	g := dealt(ld.Perudo(), "12246 24456 11335")
	refused(t, g, "9 ones", ld.ErrFaceBarred)
	assert.Contains(t, g.View(0).Ranges, ld.BidRange{Face: 2, Min: 1, Max: 15})
	assert.Contains(t, ranges(after(g, "5 threes")), "{1 3 15}")
	assert.Equal(t, "[{2 7 15} {3 7 15} {4 7 15} {5 7 15} {6 7 15} {1 4 15}]", ranges(after(g, "5 threes", "3 ones")))
}

func TestTheLargestTableKeepsItsHighestBids(t *testing.T) {
	rules := ld.Rules{MaxPlayers: 12, DicePerPlayer: 10, Wild: 1, Raise: ld.WildDouble}
	g := after(must(ld.New(ld.Config{Players: names, Rules: rules})), "120 sixes", "120 ones")
	refused(t, g, "120 twos", ld.ErrBidTooLow)
	assert.Equal(t, 1, g.LegalMoves(2).Len())

	rules.Raise = ld.QuantityFirst
	legal := must(ld.New(ld.Config{Players: names, Rules: rules})).LegalMoves(0)
	require.Equal(t, 720, legal.Len())
	for i := range 720 {
		require.Equal(t, bid(i%120+1, ld.Face(i/120+1)), legal.At(i).Bid)
	}
}

func TestARightCalzaRegainsADieUpToFive(t *testing.T) {
	g := after(dealt(ld.Perudo(), "22346 2445 33556"), "3 twos")
	assert.Equal(t, []int{5, 5, 5}, diceOf(after(g, "blue: calza")))
	outOfTurn := after(g, "green: calza")
	assert.Equal(t, []int{5, 4, 5}, diceOf(outOfTurn), "at five dice it gains nothing")
	assert.Equal(t, ld.Seat(2), outOfTurn.Turn())
	refused(t, g, "red: calza", ld.ErrSpotOnBarred)
	refused(t, after(dealt(ld.Perudo(), "22 24"), "3 twos"), "calza", ld.ErrSpotOnBarred)
}

func TestAWrongCalzaCostsADieAndOpens(t *testing.T) {
	start := dealt(ld.Perudo(), "22346 2445 33556")
	for when, g := range map[string]ld.Game{
		"on turn":     after(start, "3 twos", "4 twos", "calza"),
		"out of turn": after(start, "4 twos", "green: calza"),
	} {
		assert.Equal(t, []int{5, 4, 4}, diceOf(g), when)
		assert.Equal(t, ld.Seat(2), g.Turn(), when)
	}
}

func TestARightOthersLoseCanPutSeveralOutAndWin(t *testing.T) {
	rules := ld.Rules{SpotOn: ld.OthersLose}
	assert.Equal(t, []int{0, 1, 0, 1}, diceOf(after(dealt(rules, "2 2 3 45"), "2 twos", "spot on")))
	g := after(dealt(rules, "2 2 3 4"), "2 twos")
	assert.Equal(t, ld.Seat(1), after(g, "spot on").Winner())
	refused(t, g, "green: spot on", ld.ErrNotYourTurn)
}

func TestPalificoLocksTheFaceAndHasNoWilds(t *testing.T) {
	rules := ld.Perudo()
	rules.Opener = ld.WinnerOpens
	g := after(dealt(rules, "23 345 456", "1 113 333"), "5 twos", "liar")
	require.True(t, g.View(0).Palifico)
	assert.Equal(t, ld.Seat(0), g.Turn())
	assert.Equal(t, bid(1, 1), found(g.MinBid()))
	assert.Equal(t, "[{1 1 7} {2 1 7} {3 1 7} {4 1 7} {5 1 7} {6 1 7}]", ranges(g))
	g = after(g, "5 threes")
	assert.Equal(t, "[{3 6 7}]", ranges(g))
	refused(t, g, "6 fours", ld.ErrFaceBarred)
	refused(t, g, "calza", ld.ErrSpotOnBarred)
	assert.Equal(t, 4, found(after(g, "liar").LastRound()).Count)
}

func TestPalificoComesOnceForEachPlayer(t *testing.T) {
	g := dealt(ld.Perudo(), "22 222 222", "2 222 222", "2 22 222", "22 22 222", "2 22 222")
	g = after(g, "1 six", "liar", "1 two", "liar") // red's palifico, which blue loses
	g = after(g, "6 twos", "red: calza")           // red is back at two dice
	g = after(g, "1 six", "liar")
	assert.Equal(t, []int{1, 2, 3}, diceOf(g))
	assert.False(t, g.View(0).Palifico)
	assert.True(t, after(g, "1 two", "liar").View(0).Palifico, "blue has not had one")
}

// walk counts the states from g on, g included, and the finished games among them.
func walk(g ld.Game) (states, finished int) {
	if g.Over() {
		return 1, 1
	}
	legal := g.LegalMoves(g.Turn())
	for i := range legal.Len() {
		s, f := walk(must(g.Apply(legal.At(i))))
		states, finished = states+s, finished+f
	}
	return states + 1, finished
}

func (m *model) walk() (states, finished int) {
	if m.over() {
		return 1, 1
	}
	for _, move := range m.legal(m.turn) {
		next := m.clone()
		next.play(move)
		s, f := next.walk()
		states, finished = states+s, finished+f
	}
	return states + 1, finished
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
