// Package notation has the words and tokenizers of typed moves and rules. The
// grammars are documented on liarsdice.ParseBid, ParseMove and ParseRules.
package notation

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	maxBytes    = 256
	maxQuantity = 120
	maxFace     = 6
)

// Hint shows a bid that works.
const Hint = `give a quantity and a face, as in "3 4" or "three fours"`

// A Phrase is a call, or else a bid.
type Phrase struct {
	Call           string // "challenge", "spot-on", "forfeit", or "" for a bid
	Quantity, Face int
}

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

// Parse reads one move. Its errors are written for the person who typed it.
func Parse(text string) (Phrase, error) {
	switch {
	case len(text) > maxBytes:
		return Phrase{}, fmt.Errorf("the text is too long: a move has at most %d bytes, not %d", maxBytes, len(text))
	case !utf8.ValidString(text):
		return Phrase{}, errors.New("the text is not valid UTF-8")
	}
	words := skip(split(text), "i")
	if call, ok := calls[join(words)]; ok {
		return Phrase{Call: call}, nil
	}
	for i := range words {
		if calls[words[i].text] != "" || i > 0 && calls[join(words[i-1:i+1])] != "" {
			return Phrase{}, fmt.Errorf(`%.32q has more than a call in it: give a challenge or other call alone, or a bid, not both`, text)
		}
	}
	return parseBid(skip(words, "bid", "bet"))
}

func parseBid(words []word) (Phrase, error) {
	var numbers []number
	for len(words) > 0 {
		n, rest, ok := readNumber(words)
		if !ok {
			return Phrase{}, fmt.Errorf("cannot read the word %.32q: %s", words[0].text, Hint)
		}
		if numbers, words = append(numbers, n), rest; len(numbers) == 1 {
			words = skip(words, "x", "d", "of")
		}
	}
	switch {
	case len(numbers) == 0:
		return Phrase{}, fmt.Errorf("there is no move: %s", Hint)
	case len(numbers) == 1:
		return Phrase{}, loneNumber(numbers[0])
	case len(numbers) > 2:
		return Phrase{}, fmt.Errorf("there are %d numbers, but make one bid only: %s", len(numbers), Hint)
	}
	switch quantity, face := numbers[0], numbers[1]; {
	case quantity.isFace:
		return Phrase{}, fmt.Errorf(`%.32q is a face, but the quantity comes first, as in "3 fours"`, quantity.text)
	case quantity.value < 1:
		return Phrase{}, fmt.Errorf("%.32q is too few: bid at least one die", quantity.text)
	case quantity.value > maxQuantity:
		return Phrase{}, fmt.Errorf("%.32q is too many: no game has more than %d dice", quantity.text, maxQuantity)
	case face.value < 1 || face.value > maxFace || face.text[0] == '0': // "1,005" is not 1 five
		return Phrase{}, fmt.Errorf("there is no such face as %.32q: faces go from 1 to %d", face.text, maxFace)
	default:
		return Phrase{Quantity: quantity.value, Face: face.value}, nil
	}
}

// loneNumber says why one number is no bid.
func loneNumber(n number) error {
	if face := n.value % 10; n.isCompound && face <= maxFace {
		bid := FormatBid(n.value-face, face)
		return fmt.Errorf("%.32q could be %d, or %s: write %q, or add a face", n.text, n.value, bid, bid)
	}
	return fmt.Errorf("%.32q is half a bid: %s", n.text, Hint)
}

// skip drops the first word if it is one of these.
func skip(words []word, texts ...string) []word {
	if len(words) > 0 && slices.Contains(texts, words[0].text) {
		return words[1:]
	}
	return words
}

func join(words []word) string {
	texts := make([]string, len(words))
	for i, w := range words {
		texts[i] = w.text
	}
	return strings.Join(texts, " ")
}
