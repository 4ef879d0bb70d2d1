package notation

import (
	"slices"
	"strconv"
	"strings"
)

// The phrases in this file are written as split cuts them, so "I'll" is "i ll".

// A move may start with a label. A bid or one of verbCalls may then have a filler
// and a subject, in that order: "Move: OK, I'll call".
var (
	labels   = []string{"action", "move"}
	fillers  = []string{"ok", "okay", "alright"}
	subjects = []string{"i", "i ll", "i will", "let's"}
)

const (
	challenge = "challenge"
	spotOn    = "spot-on"
	forfeit   = "forfeit"
)

// bareCalls are the calls that may stand alone, or come after "I" or "call".
var bareCalls = func() map[string]string {
	m := map[string]string{
		"challenge": challenge, "call": challenge, "liar": challenge, "lie": challenge, "lies": challenge,
		"bluff": challenge, "dudo": challenge, "bullshit": challenge, "bull shit": challenge, "bs": challenge, "b s": challenge,

		"spot on": spotOn, "spoton": spotOn, "dead on": spotOn, "exact": spotOn,
		"exactly": spotOn, "calza": spotOn, "calzo": spotOn,
	}
	for _, you := range []string{"you", "you are", "you re", "youre", "your", "u", "u r", "ur"} {
		for _, charge := range []string{"lying", "bluffing", "liar", "a liar"} {
			m[you+" "+charge] = challenge
		}
	}
	return m
}()

// verbCalls are the calls that start with a verb, and so may follow "OK, I'll".
var verbCalls = func() map[string]string {
	m := map[string]string{
		"call": challenge, "challenge": challenge,
		"challenge you": challenge, "challenge that": challenge, "challenge your bid": challenge,
		"doubt it": challenge, "doubt that": challenge,
		"forfeit": forfeit, "resign": forfeit, "give up": forfeit,
	}
	for phrase, call := range bareCalls {
		m["call "+phrase], m["call your "+phrase] = call, call
	}
	return m
}()

// The words of a bid, in their order: "I bid at least 3 dice showing 4".
var (
	verbs = []string{
		"bid", "bet", "say", "claim", "my bid", "my bid is", "there is", "there are",
		"raise", "raise to", "raise you to", "raise it to", "open with", "start with", "go with",
	}
	articles = []string{"a", "an"}
	nouns    = []string{"die", "dice", "dices"}
	links    = []string{"x", "d", "of", "show", "shows", "showing"}
)

// maxPhrase is the number of words in the longest phrase above.
const maxPhrase = 6

var smallNumbers = []string{
	"zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
	"eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
}

var tens = []string{"twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"}

// faceNames are the words that can only be faces.
var faceNames = map[string]int{
	"ace": 1, "paco": 1, "deuce": 2, "trey": 3,
	"⚀": 1, "⚁": 2, "⚂": 3, "⚃": 4, "⚄": 5, "⚅": 6,
}

// A number is a quantity or a face as it was typed. It may be out of range.
type number struct {
	text       string
	value      int
	isFace     bool // written as only a face can be: "fours", "ace"
	isCompound bool // written as two words: "twenty one"
}

// readNumber reads the number that words start with, and returns the rest.
func readNumber(words []word) (n number, rest []word, ok bool) {
	if len(words) == 0 {
		return number{}, nil, false
	}
	text := words[0].text
	if len(words) > 1 && strings.Trim(words[1].gap, " -") == "" && slices.Contains(tens, text) {
		if value, ok := spelled(text + words[1].text); ok {
			return number{text: join(words[:2]), value: value, isCompound: true}, words[2:], true
		}
	}
	for _, plural := range []string{"", "'s", "s", "es"} {
		stem := strings.TrimSuffix(text, plural)
		if value, ok := faceNames[stem]; ok {
			return number{text: text, value: value, isFace: true}, words[1:], true
		}
		if value, ok := numeral(stem); ok {
			return number{text: text, value: value, isFace: plural != ""}, words[1:], true
		}
	}
	return number{}, nil, false
}

// numeral reads digits or a number word. A number too large for an int becomes the
// largest or smallest int.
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
