package liarsdice

import (
	"fmt"

	"github.com/liarsdice/liarsdice/internal/notation"
)

// Face is the number on a die, from 1 to [Rules.Sides].
type Face int

const (
	minSides = 2
	maxSides = 6
)

// on reports whether a die with so many sides has the face f.
func (f Face) on(sides int) bool { return 1 <= f && int(f) <= sides }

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

// String returns the bid as it is spoken: "1 six", "4 ones".
func (b Bid) String() string {
	if !b.Face.on(maxSides) {
		return fmt.Sprintf("%d of face %d", b.Quantity, b.Face)
	}
	return notation.FormatBid(b.Quantity, int(b.Face))
}

// ParseBid reads a bid of 1 to 120 dice as a person types it, such as "3 4",
// "3x4", "three fours", "3 ⚃" or "I bid twenty-one 4's!". The grammar is
//
//	bid      = ["I"] ["bid" | "bet"] quantity ["x" | "×" | "d" | "of"] face
//	quantity = digits | "one" … "ninety-nine"
//	face     = ("1" … "6" | "one" … "six" | "ace" | "deuce" | "trey" | "⚀" … "⚅") [plural]
//	plural   = "s" | "es" | "'s"
//
// Letter case does not matter, and any Unicode space or punctuation may stand
// around and between the parts, but "-3" is a negative number, and is refused.
// The quantity always comes first.
//
// ParseBid never guesses. Text that could mean two things, as "twenty one"
// could, or that is over 256 bytes, gets an [ErrInvalidText] that names the
// cause. Whether the bid is legal is for [Game.Bid] to say.
func ParseBid(text string) (Bid, error) {
	p, err := notation.Parse(text)
	switch {
	case err != nil:
		return Bid{}, ErrInvalidText.errorf("%w", err)
	case p.Call != "":
		return Bid{}, ErrInvalidText.errorf("%.32q is no bid: %s", text, notation.Hint)
	}
	return Bid{p.Quantity, Face(p.Face)}, nil
}
