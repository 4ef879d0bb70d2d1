package liarsdice

import (
	"cmp"
	"slices"
)

// Rules are the rules of a table. The zero Rules are the classic game, and the
// options combine freely. Write literals with field names: later releases may
// add options, whose zero values will change nothing.
type Rules struct {
	DicePerPlayer int `json:"dicePerPlayer,omitempty"` // 1 to 10; 0 means 5
	Sides         int `json:"sides,omitempty"`         // 2 to 6; 0 means 6
	MaxPlayers    int `json:"maxPlayers,omitempty"`    // 2 to 12; 0 means 5

	// Wild is a face that also counts as every other face, or 0 for none.
	// A bid on the wild face counts it once.
	Wild Face `json:"wild,omitempty"`

	Raise    RaiseRule    `json:"raise,omitempty"`
	Opener   OpenerRule   `json:"opener,omitempty"`
	SpotOn   SpotOnRule   `json:"spotOn,omitempty"`
	Palifico PalificoRule `json:"palifico,omitempty"`
}

// RaiseRule says which bids may follow a bid of q dice. Under every rule, the
// same face needs more than q, and no bid exceeds the dice in play.
type RaiseRule string

// The raise rules.
const (
	// QuantityFirst needs q or more of a higher face, or more than q of a lower.
	QuantityFirst RaiseRule = ""
	// FaceFirst takes any quantity of a higher face, and bars a lower.
	FaceFirst RaiseRule = "face-first"
	// NeverLower needs q or more of a higher face, and bars a lower.
	NeverLower RaiseRule = "never-lower"
	// QuantityOrFace needs exactly q of a higher face, and bars a lower.
	QuantityOrFace RaiseRule = "quantity-or-face"
	// WildDouble is QuantityFirst, but for the wild face, which must be set:
	// a bid onto it needs half of q, rounded up; a bid off it needs 2q+1; and
	// it may not open a round.
	WildDouble RaiseRule = "wild-double"
)

// OpenerRule says who opens the round after a challenge. If that seat is out,
// the next seat with dice opens.
type OpenerRule string

// The opener rules.
const (
	LoserOpens  OpenerRule = ""       // the player who lost a die
	WinnerOpens OpenerRule = "winner" // the other party to the challenge
	RotateOpens OpenerRule = "rotate" // the seat after the one that opened
)

// SpotOnRule says whether a player may call the standing bid exactly right, and
// for what prize. A wrong caller loses one die. The caller opens the next round,
// or the next seat with dice does if the caller is out.
type SpotOnRule string

// The spot-on rules.
const (
	// NoSpotOn has no such call.
	NoSpotOn SpotOnRule = ""
	// OthersLose is called on your turn. If you are right, every other player
	// loses one die.
	OthersLose SpotOnRule = "others-lose"
	// Calza is called in or out of turn, but not by the bidder, in a palifico
	// round or with two players left. If you are right you regain one die, up
	// to DicePerPlayer.
	Calza SpotOnRule = "calza"
)

// PalificoRule says whether a special round follows when a round's loser is
// left with one die. It comes once for each player, and only while more than
// two players remain. That player opens it, whatever the [OpenerRule].
type PalificoRule string

// The palifico rules.
const (
	// NoPalifico has no such round.
	NoPalifico PalificoRule = ""
	// FaceLocked makes nothing wild in that round. Any face may open it, and
	// then every other face is barred for everyone.
	FaceLocked PalificoRule = "face-locked"
)

// Classic returns the zero Rules with their three numbers filled in: up to five
// players, with five six-sided dice each.
func Classic() Rules { return Rules{}.filled() }

// Perudo returns the rules of Perudo: up to six players, wild ones that count
// double in a raise, calza and palifico.
func Perudo() Rules {
	return Rules{MaxPlayers: 6, Wild: 1, Raise: WildDouble, SpotOn: Calza, Palifico: FaceLocked}.filled()
}

func (r Rules) filled() Rules {
	r.DicePerPlayer = cmp.Or(r.DicePerPlayer, 5)
	r.Sides = cmp.Or(r.Sides, 6)
	r.MaxPlayers = cmp.Or(r.MaxPlayers, 5)
	return r
}

// check returns the first fault in rules whose numbers are filled in.
func (r *Rules) check() error {
	return cmp.Or(
		checkRange("Rules.DicePerPlayer", r.DicePerPlayer, 1, maxHand),
		checkRange("Rules.Sides", r.Sides, minSides, maxSides),
		checkRange("Rules.MaxPlayers", r.MaxPlayers, minSeats, maxSeats),
		checkRange("Rules.Wild", int(r.Wild), 0, r.Sides),
		checkOption("Rules.Raise", r.Raise, QuantityFirst, FaceFirst, NeverLower, QuantityOrFace, WildDouble),
		checkOption("Rules.Opener", r.Opener, LoserOpens, WinnerOpens, RotateOpens),
		checkOption("Rules.SpotOn", r.SpotOn, NoSpotOn, OthersLose, Calza),
		checkOption("Rules.Palifico", r.Palifico, NoPalifico, FaceLocked),
		r.checkWildDouble(),
	)
}

func checkRange(field string, n, least, most int) error {
	if n < least || n > most {
		return ErrInvalidConfig.errorf("%s is %d: it must be from %d to %d", field, n, least, most)
	}
	return nil
}

func checkOption[T ~string](field string, value T, known ...T) error {
	if !slices.Contains(known, value) {
		// The clone keeps known off the heap when the value is good.
		return ErrInvalidConfig.errorf("%s is %.32q: it must be one of %q", field, value, slices.Clone(known))
	}
	return nil
}

func (r *Rules) checkWildDouble() error {
	if r.Raise == WildDouble && r.Wild == 0 {
		return ErrInvalidConfig.errorf("Rules.Raise is %q (WildDouble), which needs a face in Rules.Wild", r.Raise)
	}
	return nil
}
