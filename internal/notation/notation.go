// Package notation has the words and tokenizers of typed moves and rules. The
// grammars are documented on liarsdice.ParseBid, ParseMove and ParseRules.
package notation

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/liarsdice/liarsdice/internal/clip"
)

const (
	maxBytes    = 256
	maxQuantity = 120
	maxFace     = 6
)

// The hints tell the player what to type: a bid, or any move.
const (
	BidHint  = `give a quantity and a face, as in "3 4" or "three fours"`
	MoveHint = BidHint + `, or say "liar" to challenge`
)

// A Phrase is a move that has been read: a bid, or a call that ends the round.
type Phrase struct {
	Call           string // "challenge", "spot-on", "forfeit", or "" for a bid
	Quantity, Face int
}

const raiseHint = `give the whole quantity and a face, as in "raise to 3 fours"`

// FormatBid returns a bid on a face from 1 to 6: "1 six", "4 ones".
func FormatBid(quantity, face int) string {
	name := smallNumbers[face]
	switch {
	case quantity == 1:
	case face == 6:
		name += "es"
	default:
		name += "s"
	}
	return fmt.Sprint(quantity, " ", name)
}

// Parse reads one move. Its errors are written for the person who typed it. They
// give hint if the text does not even start as a bid.
func Parse(text, hint string) (Phrase, error) {
	switch {
	case len(text) > maxBytes:
		return Phrase{}, fmt.Errorf("the text is too long: a move has at most %d bytes, not %d", maxBytes, len(text))
	case !utf8.ValidString(text):
		return Phrase{}, errors.New("the text is not valid UTF-8")
	}
	folded := strings.Map(fold, text)
	all := split(folded)
	labelled := skip(all, labels...)
	words := skip(skip(labelled, fillers...), subjects...)
	call := cmp.Or(bareCalls[join(skip(labelled, "i"))], verbCalls[join(words)])
	numbers, rest := readBid(words)
	if len(numbers) > 0 {
		hint = BidHint // the person means to bid
	}
	switch {
	case strings.ContainsRune(text, utf8.RuneError):
		return Phrase{}, fmt.Errorf("%s has a damaged character (U+FFFD): type the move again", clip.Quote(text))
	case strings.Contains(folded, "~~"):
		return Phrase{}, fmt.Errorf(`%s is struck out with "~~": type the move without that`, clip.Quote(text))
	case hasPlusSign(all):
		return Phrase{}, fmt.Errorf(`%s has the sign "+", which may mean that many more: %s`, clip.Quote(text), raiseHint)
	case call == forfeit && strings.Contains(folded, "?"):
		return Phrase{}, fmt.Errorf("%s is a question, and no forfeit: to give up, leave out the question mark", clip.Quote(text))
	case call != "":
		return Phrase{Call: call}, nil
	case len(rest) == 0:
		return toBid(numbers, hint)
	case anywhere(all, startsCall) && anywhere(all, startsBid):
		return Phrase{}, fmt.Errorf("%s is two moves: give a call or a bid, not both", clip.Quote(text))
	}
	return Phrase{}, unreadable(words, rest, hint)
}

// hasPlusSign reports whether a number has a "+" before it. The "+" in
// "3+ fours" does not count, since it only means "at least".
func hasPlusSign(words []word) bool {
	for i, w := range words {
		n, _, isNumber := readNumber(words[i:])
		if strings.Contains(w.gap, "+") && (isNumber || slices.Contains(articles, w.text)) && (w.gap != "+ " || !n.isFace) {
			return true
		}
	}
	return false
}

// readBid reads as much of a bid as words start with, and returns its numbers.
func readBid(words []word) (numbers []number, rest []word) {
	rest = skip(skip(words, verbs...), "at least")
	// "A" means one, except in "raise to a five", which may mean the same quantity of fives.
	if after := skip(rest, articles...); len(after) < len(rest) && !isRaise(words) {
		numbers, rest = []number{{text: rest[0].text, value: 1}}, after
	}
	for {
		switch len(numbers) {
		case 1:
			rest = skip(skip(rest, nouns...), links...)
		case 2:
			rest = skip(skip(rest, "value"), "please")
		}
		n, after, ok := readNumber(rest)
		if !ok {
			return numbers, rest
		}
		numbers, rest = append(numbers, n), after
	}
}

func isRaise(words []word) bool { return words[0].text == "raise" }

func startsBid(words []word) bool {
	numbers, _ := readBid(words)
	_, err := toBid(numbers, BidHint)
	return err == nil
}

func startsCall(words []word) bool { return len(skipCall(words)) < len(words) }

func skipCall(words []word) []word {
	return skipFunc(words, func(phrase string) bool { return bareCalls[phrase] != "" || verbCalls[phrase] != "" })
}

// anywhere reports whether test is true of words[i:] for some i.
func anywhere(words []word, test func([]word) bool) bool {
	for i := range words {
		if test(words[i:]) {
			return true
		}
	}
	return false
}

// unreadable explains why words are not a move. rest is the part that readBid could not read.
func unreadable(words, rest []word, hint string) error {
	switch after := skipCall(rest); {
	case len(after) == 0:
		return fmt.Errorf("%s is a call only by itself: leave out what comes before it", clip.Quote(asTyped(rest)))
	case len(after) < len(rest):
		return fmt.Errorf("cannot read the word %s after a call: give the call by itself", clip.Quote(after[0].whole))
	case isRaise(words):
		return fmt.Errorf("cannot read the word %s in a raise: %s", clip.Quote(rest[0].whole), raiseHint)
	}
	return fmt.Errorf("cannot read the word %s: %s", clip.Quote(rest[0].whole), hint)
}

// toBid checks that numbers are a quantity and a face, and returns their bid.
func toBid(numbers []number, hint string) (Phrase, error) {
	switch {
	case len(numbers) == 0:
		return Phrase{}, fmt.Errorf("there is no move: %s", hint)
	case len(numbers) == 1:
		return Phrase{}, loneNumber(numbers[0])
	case len(numbers) > 2:
		return Phrase{}, fmt.Errorf("there are %d numbers, but make one bid only: %s", len(numbers), BidHint)
	}
	switch quantity, face := numbers[0], numbers[1]; {
	case quantity.isFace:
		return Phrase{}, fmt.Errorf(`%s is a face, but the quantity comes first, as in "3 fours"`, clip.Quote(quantity.text))
	case quantity.value < 1:
		return Phrase{}, fmt.Errorf("%s is too few: bid at least one die", clip.Quote(quantity.text))
	case quantity.value > maxQuantity:
		return Phrase{}, fmt.Errorf("%s is too many: no game has more than %d dice", clip.Quote(quantity.text), maxQuantity)
	case face.value < 1 || face.value > maxFace || face.text[0] == '0': // "1,005" is not 1 five
		return Phrase{}, fmt.Errorf("there is no such face as %s: faces go from 1 to %d", clip.Quote(face.text), maxFace)
	default:
		return Phrase{Quantity: quantity.value, Face: face.value}, nil
	}
}

// loneNumber explains why a single number is not a bid.
func loneNumber(n number) error {
	if face := n.value % 10; n.isCompound && face <= maxFace {
		bid := FormatBid(n.value-face, face)
		return fmt.Errorf("%s could be %d, or %s: write %q, or add a face", clip.Quote(n.text), n.value, bid, bid)
	}
	return fmt.Errorf("%s is half a bid: %s", clip.Quote(n.text), BidHint)
}
