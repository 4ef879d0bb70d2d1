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
	if !b.Face.on(maxSides) {
		return fmt.Sprintf("%d of face %d", b.Quantity, b.Face)
	}
	return notation.FormatBid(b.Quantity, int(b.Face))
}

// Compare returns -1, 0 or +1 as a is below, equal to or above b in the total
// order in which bids rise. That is by quantity and then face, except that:
//
//   - under [FaceFirst] it is by face and then quantity;
//   - under [WildHighest] the wild face is above the others;
//   - under [WildDouble] and [WildOverHalf], q wilds stand just above every other bid of 2q.
//
// A palifico round has the order of the zero Rules.
//
// Every legal raise is above the standing bid, but some rules bar bids that are
// above it: ask [Game.LegalMoves] what is legal.
func (r Rules) Compare(a, b Bid) int { return r.compare(a, b) }

// compare is Compare on a pointer, so that sorting does not copy the rules each time.
func (r *Rules) compare(a, b Bid) int {
	byQuantity, byFace := cmp.Compare(a.Quantity, b.Quantity), cmp.Compare(a.Face, b.Face)
	switch aWild, bWild := a.Face == r.Wild, b.Face == r.Wild; {
	case r.Raise == FaceFirst:
		return cmp.Or(byFace, byQuantity)
	case bWild && !aWild:
		return -r.compare(b, a)
	case aWild && !bWild && r.Raise == WildHighest:
		return cmp.Or(byQuantity, +1)
	case aWild && !bWild && (r.Raise == WildDouble || r.Raise == WildOverHalf):
		return cmp.Or(cmp.Compare(a.Quantity, halfUp(b.Quantity)), +1)
	}
	return cmp.Or(byQuantity, byFace)
}

// halfUp returns half of n, rounded up, with no overflow: 5 gives 5-2.
func halfUp(n int) int { return n - n>>1 }

// A face that may not be bid at all has one of these as its least quantity, to
// say why. They are above any quantity that a rule can ask for.
const (
	barredWild  = 2*maxDice + 2 + iota // the wild face may not open
	barredOther                        // a palifico round keeps its face
	barredLower                        // the raise rule bars a lower face
)

// intervals is the one function that says what beats what. It returns, for each
// face, the least and the most dice that seat may bid after standing, which is the
// zero Bid at the start of a round. Where least is above most, there is no such bid.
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
		if r.Raise == WildDouble && !palifico {
			least = least.with(r.Wild, barredWild)
		}
	case palifico && (r.Palifico == FaceLocked || dice.of(seat) > 1):
		least = around(face, barredOther, q+1, barredOther)
	case r.Raise == QuantityFirst, palifico:
		least = around(face, q+1, q+1, q)
	case r.Raise == FaceFirst:
		least = around(face, barredLower, q+1, 1)
	case r.Raise == NeverLower:
		least = around(face, barredLower, q+1, q)
	case r.Raise == QuantityOrFace:
		least, most = around(face, barredLower, q+1, q), around(face, total, total, q)
	case r.Raise == WildHighest && face == r.Wild:
		least = everyFace(q + 1)
	case r.Raise == WildHighest:
		least = around(face, q+1, q+1, q).with(r.Wild, q)
	case (r.Raise == WildDouble || r.Raise == WildOverHalf) && face == r.Wild:
		least = around(face, 2*q+1, q+1, 2*q+1)
	case r.Raise == WildDouble:
		least = around(face, q+1, q+1, q).with(r.Wild, halfUp(q))
	case r.Raise == WildOverHalf:
		least = around(face, q+1, q+1, q).with(r.Wild, q/2+1)
	}
	return least, most
}
