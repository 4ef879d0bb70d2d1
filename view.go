package liarsdice

import (
	"math"
	"slices"
)

// A View is all that one seat may know of a game at one moment, and what it may
// do. It is plain data that survives JSON both ways, safe to send to that seat.
type View struct {
	Seat         Seat       `json:"seat"`         // NoSeat for a spectator
	Hand         Hand       `json:"hand"`         // this seat's dice; empty once it is out or the game is over
	Players      []Player   `json:"players"`      // by seat
	Rules        Rules      `json:"rules"`        // with the three numbers filled in
	Step         int        `json:"step"`         // the moves made so far
	RoundNumber  int        `json:"roundNumber"`  // the round in play; once over, the last one
	TotalDice    int        `json:"totalDice"`    // in play; once over, the winner's
	Wild         Face       `json:"wild"`         // in this round, or 0; once over, Rules.Wild
	Palifico     bool       `json:"palifico"`     // whether this round is palifico
	Turn         Seat       `json:"turn"`         // NoSeat once over
	Bids         []Move     `json:"bids"`         // this round's; the last is the standing bid
	Ranges       []BidRange `json:"ranges"`       // what this seat may bid now, lowest bid first
	CanChallenge bool       `json:"canChallenge"` // whether this seat may challenge now
	CanSpotOn    bool       `json:"canSpotOn"`    // whether this seat may call spot on now
	LastRound    *Round     `json:"lastRound"`    // nil until a round has finished
	Winner       Seat       `json:"winner"`       // NoSeat until the game is over
}

// View returns what seat may know. NoSeat, or any seat that does not exist, gets
// the view of a spectator, who sees no hidden die.
func (g Game) View(seat Seat) View {
	legal := g.LegalMoves(seat)
	v := View{
		Seat:         g.Player(seat).Seat,
		Hand:         g.Hand(seat),
		Players:      g.Players(),
		Rules:        g.Rules(),
		Step:         g.Step(),
		RoundNumber:  g.RoundNumber(),
		TotalDice:    g.TotalDice(),
		Wild:         g.Rules().Wild,
		Turn:         g.Turn(),
		Bids:         []Move{},
		Ranges:       []BidRange{},
		CanChallenge: legal.calls.challenge,
		CanSpotOn:    legal.calls.spotOn,
		Winner:       g.Winner(),
	}
	if last, ok := g.LastRound(); ok {
		v.LastRound = &last
	}
	if r := g.now; r.inPlay() {
		v.Wild, v.Palifico, v.Bids = r.wild(), r.palifico, r.bidMoves()
		v.Ranges = r.ranges(legal)
	}
	return v
}

// ranges returns the bids in l, lowest first.
func (d *deal) ranges(l MoveList) []BidRange {
	ranges := make([]BidRange, 0, d.rules.Sides)
	for f := Face(1); f <= maxSides; f++ {
		if bids, ok := l.bidsOn(f); ok {
			ranges = append(ranges, bids)
		}
	}
	slices.SortFunc(ranges, func(a, b BidRange) int { return d.compare(a.lowest(), b.lowest()) })
	return ranges
}

// Chance returns the probability that the table holds at least, and exactly, the
// dice that b claims, wilds included. It goes by this seat's hand alone and takes
// all other dice as fair: it reads nothing into the bids.
//
// It returns 0, 0 for a face that the dice lack, a quantity below 1, or a View
// whose TotalDice or Rules.Sides no game could have.
func (v View) Chance(b Bid) (atLeast, exactly float64) {
	sides := v.Rules.filled().Sides
	if sides < minSides || sides > maxSides || v.TotalDice < v.Hand.Len() || v.TotalDice > maxDice ||
		!b.Face.on(sides) || b.Quantity < 1 {
		return 0, 0
	}
	held, faces := v.Hand.Count(b.Face), 1.0
	if v.Wild.on(sides) && v.Wild != b.Face {
		held, faces = held+v.Hand.Count(v.Wild), 2
	}
	return binomial(v.TotalDice-v.Hand.Len(), b.Quantity-held, faces/float64(sides))
}

// binomial returns the probability of at least and of exactly k hits in n tries,
// each with the probability p, which is above 0.
func binomial(n, k int, p float64) (atLeast, exactly float64) {
	if k < 0 {
		return 1, 0
	}
	term := math.Pow(p, float64(n)) // for n hits, and then for each fewer
	for hits := n; hits >= k; hits-- {
		atLeast, exactly = atLeast+term, term
		term *= float64(hits) / float64(n-hits+1) * (1 - p) / p
	}
	if k == 0 {
		return 1, exactly // the sum may be off by a rounding
	}
	return min(atLeast, 1), exactly
}
