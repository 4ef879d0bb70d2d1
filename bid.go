package liarsdice

import (
	"cmp"
	"fmt"

	"github.com/liarsdice/liarsdice/internal/notation"
)

// A Bid claims that the whole table holds at least Quantity dice of Face.
type Bid struct {
	Quantity int  `json:"quantity"`
	Face     Face `json:"face"`
}

// A BidRange is the bids on one face, from Min dice to Max, both included.
type BidRange struct {
	Face Face `json:"face"`
	Min  int  `json:"min"`
	Max  int  `json:"max"`
}

func (r BidRange) lowest() Bid { return Bid{r.Min, r.Face} }

func (r BidRange) highest() Bid { return Bid{r.Max, r.Face} }

// String returns the bid as it is spoken: "1 six", "4 ones".
func (b Bid) String() string {
	if !b.Face.onDie(maxSides) {
		return fmt.Sprintf("%d of face %d", b.Quantity, b.Face)
	}
	return notation.FormatBid(b.Quantity, int(b.Face))
}

// Compare returns -1 if a is a lower bid than b, 0 if they are the same, and +1 if
// a is higher. Bids rank by quantity and then by face, except that:
//
//   - under [FaceFirst] they rank by face and then by quantity;
//   - under [WildHighest] the wild face is above the other faces;
//   - under [WildDouble], [WildDoubleNeverLower], [WildDoubleStrict], [WildHalf] and
//     [WildOverHalf], a bid on the wild face ranks just above the bids of twice as
//     many dice. With ones wild, 3 ones is between 6 sixes and 7 twos.
//
// In a palifico round, bids rank as they do under the zero Rules.
//
// Every legal raise is higher than the standing bid, but some rules bar certain
// higher bids. Ask [Game.LegalMoves] what is legal.
func (r Rules) Compare(a, b Bid) int { return r.compare(a, b) }

// compare is Compare on a pointer, so that sorting does not copy the rules each
// time.
func (r *Rules) compare(a, b Bid) int {
	byQuantity, byFace := cmp.Compare(a.Quantity, b.Quantity), cmp.Compare(a.Face, b.Face)
	switch aWild, bWild := a.Face == r.Wild, b.Face == r.Wild; {
	case r.Raise == FaceFirst:
		return cmp.Or(byFace, byQuantity)
	case bWild && !aWild:
		return -r.compare(b, a)
	case aWild && !bWild && r.Raise == WildHighest:
		return cmp.Or(byQuantity, +1)
	case aWild && !bWild && r.Raise.doublesWilds():
		return cmp.Or(cmp.Compare(a.Quantity, halfUp(b.Quantity)), +1)
	}
	return cmp.Or(byQuantity, byFace)
}

// halfUp returns half of n, rounded up. Unlike (n+1)/2, it cannot overflow.
func halfUp(n int) int { return n - n>>1 }

// When a face may not be bid at all, intervals gives it one of these as its least
// quantity, which says why. They are larger than any real least quantity.
const (
	barredWildOpening = 2*maxDice + 2 + iota // the wild face may not open
	barredWild                               // the wild face may never be bid
	barredByPalifico                         // a palifico round keeps its face
	barredLowerFace                          // the raise rule bars a lower face
)

// intervals is the only function that decides which bids are legal. For each face,
// it returns the least and the most dice that seat may bid. If least is above most,
// no bid on that face is legal. At the start of a round, standing is the zero Bid.
//
// Read around(face, a, b, c) as: a on a lower face, b on the same, c on a higher.
func (r *Rules) intervals(standing Bid, seat Seat, dice perSeat, total int, palifico bool) (least, most perFace) {
	q, face := standing.Quantity, standing.Face
	most = everyFace(total)
	switch {
	case q == 0:
		if least = everyFace(1); r.MinOpening == OnePerPlayer {
			least = everyFace(dice.players())
		}
		if (r.Raise == WildDouble || r.Raise == WildDoubleNeverLower || r.Raise == WildDoubleStrict || r.WildBids == NoWildOpening) && !palifico {
			least = least.with(r.Wild, barredWildOpening)
		}
	case palifico && (r.Palifico == FaceLocked || dice.of(seat) > 1):
		least = around(face, barredByPalifico, q+1, barredByPalifico)
	case r.Raise == QuantityFirst, palifico:
		least = around(face, q+1, q+1, q)
	case r.Raise == FaceFirst:
		least = around(face, barredLowerFace, q+1, 1)
	case r.Raise == NeverLower:
		least = around(face, barredLowerFace, q+1, q)
	case r.Raise == QuantityOrFace:
		least, most = around(face, barredLowerFace, q+1, q), around(face, total, total, q)
	case r.Raise == WildHighest && face == r.Wild:
		least = everyFace(q + 1)
	case r.Raise == WildHighest:
		least = around(face, q+1, q+1, q).with(r.Wild, q)
	case r.Raise.doublesWilds() && face == r.Wild:
		least = around(face, 2*q+1, q+1, 2*q+1)
	case r.Raise == WildDouble, r.Raise == WildHalf:
		least = around(face, q+1, q+1, q).with(r.Wild, halfUp(q))
	case r.Raise == WildDoubleNeverLower:
		least = around(face, barredLowerFace, q+1, q).with(r.Wild, halfUp(q))
	case r.Raise == WildDoubleStrict:
		least = around(face, barredLowerFace, q+1, q).with(r.Wild, halfUp(q))
		most = around(face, total, total, q).with(r.Wild, total)
	case r.Raise == WildOverHalf:
		least = around(face, q+1, q+1, q).with(r.Wild, q/2+1)
	}
	if r.WildBids == NoWildBids && !palifico {
		least = least.with(r.Wild, barredWild)
	}
	return least, most
}
