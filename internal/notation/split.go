package notation

import (
	"slices"
	"strings"
	"unicode"
)

// A word is a run of letters, a run of digits or a die glyph, in lower case,
// with any minus sign and plural ending.
type word struct {
	text   string
	joined bool // only spaces and hyphens part it from the word before
}

// split cuts text into words, and drops the space and punctuation around them.
func split(text string) []word {
	var words []word
	for rest := strings.Map(fold, text); ; {
		start := strings.IndexFunc(rest, func(r rune) bool { return classOf(r) != gap })
		if start < 0 {
			return words
		}
		before := rest[:start]
		end := start + wordLen(rest[start:])
		// A hyphen before digits is a minus sign, except as in "3-4".
		if strings.HasSuffix(before, "-") && classOf(rune(rest[start])) == digit && (before != "-" || !endsInNumber(words)) {
			start--
		}
		words = append(words, word{rest[start:end], strings.Trim(before, " -") == ""})
		rest = rest[end:]
	}
}

func endsInNumber(words []word) bool {
	if len(words) == 0 {
		return false
	}
	_, _, ok := readNumber(words[len(words)-1:])
	return ok
}

// wordLen returns the length of the word that text starts with.
func wordLen(text string) int {
	n := runLen(text)
	for _, prefix := range []string{"", "'"} {
		if after, ok := strings.CutPrefix(text[n:], prefix); ok && after != "" {
			if ending := prefix + after[:runLen(after)]; slices.Contains([]string{"s", "es", "'s"}, ending) {
				return n + len(ending)
			}
		}
	}
	return n
}

// runLen returns the length of the run of one class that text starts with.
func runLen(text string) int {
	first := classOf([]rune(text)[0])
	return len(text) - len(strings.TrimLeftFunc(text, func(r rune) bool { return classOf(r) == first }))
}

type class int

const (
	gap class = iota
	digit
	glyph
	letter // or anything else, so that an error names it
)

func classOf(r rune) class {
	switch {
	case '0' <= r && r <= '9':
		return digit
	case '⚀' <= r && r <= '⚅':
		return glyph
	case r == ' ' || unicode.IsPunct(r) || unicode.IsSymbol(r):
		return gap
	}
	return letter
}

// fold maps the ways to type a character to one, and drops invisible ones.
func fold(r rune) rune {
	if '！' <= r && r <= '～' { // the full-width forms of ASCII
		r += '!' - '！'
	}
	switch {
	case unicode.IsSpace(r):
		return ' '
	case strings.ContainsRune("’‘ʼ`´′", r):
		return '\''
	case strings.ContainsRune("−–‐‑‒﹣", r):
		return '-'
	case strings.ContainsRune("\u200b\u200c\u200d\u2060\ufeff\ufe0e\ufe0f", r):
		return -1
	}
	return unicode.ToLower(r)
}
