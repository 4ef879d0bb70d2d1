package notation

import (
	"slices"
	"strconv"
	"strings"
)

var calls = map[string]string{
	"challenge": "challenge", "call": "challenge", "liar": "challenge",
	"lie": "challenge", "bluff": "challenge", "dudo": "challenge",

	"spot on": "spot-on", "spoton": "spot-on", "dead on": "spot-on", "exact": "spot-on",
	"exactly": "spot-on", "calza": "spot-on", "calzo": "spot-on",

	"forfeit": "forfeit", "resign": "forfeit",
}

var smallNumbers = []string{
	"zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
	"eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
}

var tens = []string{"twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"}

// faceNames are the words that can only be faces.
var faceNames = map[string]int{
	"ace": 1, "deuce": 2, "trey": 3,
	"⚀": 1, "⚁": 2, "⚂": 3, "⚃": 4, "⚄": 5, "⚅": 6,
}

// A number is a quantity or a face, in or out of range.
type number struct {
	text       string
	value      int
	isFace     bool // written as only a face can be: "fours", "ace"
	isCompound bool // written as two words: "twenty one"
}

// readNumber reads the number that words start with, and returns the rest.
func readNumber(words []word) (n number, rest []word, ok bool) {
	text := words[0].text
	if len(words) > 1 && words[1].joined && slices.Contains(tens, text) {
		if value, ok := spelled(text + words[1].text); ok {
			return number{text: join(words[:2]), value: value, isCompound: true}, words[2:], true
		}
	}
	for _, plural := range []string{"", "'s", "s", "es"} {
		stem, found := strings.CutSuffix(text, plural)
		if !found {
			continue
		}
		if value, ok := faceNames[stem]; ok {
			return number{text: text, value: value, isFace: true}, words[1:], true
		}
		if value, ok := numeral(stem); ok {
			return number{text: text, value: value, isFace: plural != ""}, words[1:], true
		}
	}
	return number{}, nil, false
}

// numeral reads digits or a number word. Too many digits give an extreme int.
func numeral(text string) (int, bool) {
	if digits := strings.TrimPrefix(text, "-"); digits != "" && strings.Trim(digits, "0123456789") == "" {
		value, _ := strconv.Atoi(text) // clamped if out of range
		return value, true
	}
	return spelled(text)
}

// spelled reads "zero" to "ninetynine".
func spelled(text string) (int, bool) {
	for i, ten := range tens {
		if unit, ok := strings.CutPrefix(text, ten); ok {
			n := slices.Index(smallNumbers[1:10], unit) + 1
			return 20 + 10*i + n, n > 0 || unit == ""
		}
	}
	n := slices.Index(smallNumbers, text)
	return n, n >= 0
}
