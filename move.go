package liarsdice

import (
	"fmt"
	"iter"
	"strings"

	"github.com/liarsdice/liarsdice/internal/clip"
	"github.com/liarsdice/liarsdice/internal/notation"
)

// Action is a kind of move. Later releases may add more.
type Action string

// The actions, each named for the method of [Game] that makes it.
const (
	ActionBid       Action = "bid"
	ActionChallenge Action = "challenge"
	ActionSpotOn    Action = "spot-on"
	ActionForfeit   Action = "forfeit"
)

// A Move is one seat's action, as data for [Game.Apply]. It has no JSON methods,
// so a host can embed it in a request type. The host must then overwrite Seat with
// the seat that it has authenticated.
type Move struct {
	Seat   Seat   `json:"seat"`
	Action Action `json:"action"`
	Bid    Bid    `json:"bid,omitzero"` // zero unless Action is ActionBid
}

// String returns the move as it is spoken, without its seat: "4 ones",
// "challenge", "spot on" or "forfeit".
func (m Move) String() string {
	switch m.Action {
	case ActionBid:
		return m.Bid.String()
	case ActionChallenge, ActionForfeit:
		return string(m.Action)
	case ActionSpotOn:
		return "spot on"
	}
	return "unknown action " + clip.Quote(m.Action)
}

// ParseBid reads a bid of 1 to 120 dice as a person types it, such as "3 4",
// "3x4", "three fours", "3 ⚃" or "I'll bid twenty-one 4's!". The grammar is
//
//	text     = ["action" | "move"] lead bid ["please"]
//	lead     = ["ok" | "okay" | "alright"] ["I" | "I'll" | "I will" | "let's"]
//	bid      = [verb] ["at least"] quantity ["die" | "dice" | "dices"] [link] face ["value"]
//	verb     = "bid" | "bet" | "say" | "claim" | "my bid" ["is"] | "there" ("is" | "are")
//	         | "raise" [["you" | "it"] "to"] | ("open" | "start" | "go") "with"
//	quantity = digits | "one" … "ninety-nine" | "a" | "an"
//	link     = "x" | "×" | "d" | "of" | "show" | "shows" | "showing"
//	face     = ("1" … "6" | "one" … "six" | "ace" | "paco" | "deuce" | "trey" | "⚀" … "⚅") [plural]
//	plural   = "s" | "es" | "'s"
//
// A paco is Perudo's name for a one. Letter case does not matter, and keycap emoji
// count as digits. Unicode spaces, punctuation and symbols around and between the
// parts are skipped, so even ">3 fours" is read as 3 fours. Refused marks include
// the minus in "-3 4", a plus sign before a number, "~~" (struck-out text), U+FFFD (a
// damaged character) and some emoji.
//
// Text that could mean two things, such as "twenty one" or "raise to a five", gets an
// [ErrInvalidText] that names the cause. So does text of over 256 bytes. ParseBid
// does not check that the bid is legal: [Game.Bid] does.
func ParseBid(text string) (Bid, error) {
	p, err := notation.Parse(text, notation.BidHint)
	switch {
	case err != nil:
		return Bid{}, ErrInvalidText.errorf("%w", err)
	case p.Call != "":
		return Bid{}, ErrInvalidText.errorf("%s is no bid: %s", clip.Quote(text), notation.BidHint)
	}
	return Bid{p.Quantity, Face(p.Face)}, nil
}

// ParseMove reads a move for seat as a person types it. The move is a bid, as for
// [ParseBid], or else a challenge, spot on or forfeit:
//
//	text      = ["action" | "move"] (["I"] (challenge | spot-on) | lead verb-call)
//	verb-call = "call" [["your"] (challenge | spot-on)]
//	          | "challenge" ["you" | "that" | "your bid"] | "doubt" ("it" | "that")
//	          | "forfeit" | "resign" | "give up"
//	challenge = "challenge" | "call" | "liar" | "lie" | "lies" | "bluff" | "dudo"
//	          | "bullshit" | "bull shit" | "BS" | "B.S." | you charge
//	charge    = "lying" | "bluffing" | ["a"] "liar"
//	you       = "you" ["are"] | "you're" | "youre" | "your" | "u" ["r"] | "ur"
//	spot-on   = "spot on" | "spoton" | "dead on" | "exact" | "exactly" | "calza" | "calzo"
//
// The lead, letter case, punctuation and symbols are as for ParseBid, but a forfeit
// with a question mark is refused. Anything else, such as "call 3 4", "no doubt" or a
// move inside a sentence, gets an [ErrInvalidText] that names the cause, and a Move
// whose Seat is NoSeat.
//
// ParseMove is for text that is meant as a move. It cannot tell a move from small
// talk: "exactly" is a spot on and "I give up" is a forfeit, and a game may accept
// either out of turn. In a chat, ask for a prefix such as "!", as in "!3 4" or
// "!liar", and parse only the lines that start with it.
func ParseMove(seat Seat, text string) (Move, error) {
	p, err := notation.Parse(text, notation.MoveHint)
	switch {
	case err != nil:
		return Move{Seat: NoSeat}, ErrInvalidText.errorf("%w", err)
	case p.Call != "":
		return Move{Seat: seat, Action: Action(p.Call)}, nil
	}
	return Move{seat, ActionBid, Bid{p.Quantity, Face(p.Face)}}, nil
}

// A MoveList is the legal moves of one seat: the bids, by face and then
// quantity; then challenge; then spot on. It never lists forfeit. It is a small
// immutable value however many moves it holds, and the zero MoveList is empty.
//
// Encoders do not see its moves: to save or send them, use slices.Collect(l.All()).
type MoveList struct {
	seat        Seat
	least, size perFace // for each face, the lowest quantity and the number of bids
	calls       calls
}

// calls says which of the two listed calls are legal.
type calls struct{ challenge, spotOn bool }

// Len returns the number of moves.
func (l MoveList) Len() int {
	n := l.size.sum()
	if l.calls.challenge {
		n++
	}
	if l.calls.spotOn {
		n++
	}
	return n
}

// At returns move i. Like a slice, it panics unless 0 <= i < l.Len().
func (l MoveList) At(i int) Move {
	action, bid := l.at(i) // a separate function lets At inline, which saves copying the Move
	return Move{l.seat, action, bid}
}

func (l MoveList) at(i int) (Action, Bid) {
	switch bids := l.size.sum(); {
	case 0 <= i && i < bids:
		face, offset := l.size.locate(i)
		return ActionBid, Bid{l.least.of(face) + offset, face}
	case i == bids && l.calls.challenge:
		return ActionChallenge, Bid{}
	case i == l.Len()-1 && l.calls.spotOn:
		return ActionSpotOn, Bid{}
	}
	panic(fmt.Sprintf("liarsdice: MoveList index %d out of range with length %d", i, l.Len()))
}

// All returns the moves in order.
func (l MoveList) All() iter.Seq[Move] {
	return func(yield func(Move) bool) {
		for f := Face(1); f <= maxSides; f++ {
			least := l.least.of(f)
			for i := range l.size.of(f) {
				if !yield(Move{l.seat, ActionBid, Bid{least + i, f}}) {
					return
				}
			}
		}
		for i := l.size.sum(); i < l.Len(); i++ { // the calls
			if !yield(l.At(i)) {
				return
			}
		}
	}
}

// BidsOn returns the list's bids on the face f, as [View.Ranges] has them. If there
// are none, or no die has that face, it returns the zero BidRange and false.
func (l MoveList) BidsOn(f Face) (BidRange, bool) {
	if !f.onDie(maxSides) || l.size.of(f) == 0 {
		return BidRange{}, false
	}
	least := l.least.of(f)
	return BidRange{f, least, least + l.size.of(f) - 1}, true
}

// String returns the moves in order: "[2 sixes, challenge]".
func (l MoveList) String() string {
	texts := make([]string, l.Len())
	for i := range texts {
		texts[i] = l.At(i).String()
	}
	return "[" + strings.Join(texts, ", ") + "]"
}
