package notation

import (
	"slices"
	"strings"
	"unicode"
)

// A word is a run of letters, a run of digits or a die glyph, with any minus sign
// and plural ending.
type word struct {
	text  string
	gap   string // the space and punctuation before it
	whole string // for errors, the whole word with its apostrophes: "won't" where text is "won"
}

// split cuts text into words. The text must have been through fold.
func split(text string) []word {
	var words []word
	for {
		start := strings.IndexFunc(text, func(r rune) bool { return classOf(r) != gap })
		if start < 0 {
			return withWholeWords(words)
		}
		before := text[:start]
		end := start + wordLen(text[start:])
		w := strings.ReplaceAll(text[start:end], "🔟", "10")
		// A hyphen before digits is a minus sign, except as in "3-4".
		if strings.HasSuffix(before, "-") && classOf(rune(w[0])) == digit && (before != "-" || !endsInNumber(words)) {
			w = "-" + w
		}
		words, text = append(words, word{text: w, gap: before}), text[end:]
	}
}

// withWholeWords fills in the field whole of each word.
func withWholeWords(words []word) []word {
	first, whole := 0, ""
	for i, w := range words {
		if i > 0 && w.gap == "'" {
			whole += "'" + w.text
		} else {
			first, whole = i, w.text
		}
		for j := first; j <= i; j++ {
			words[j].whole = whole
		}
	}
	return words
}

func endsInNumber(words []word) bool {
	_, _, ok := readNumber(words[max(0, len(words)-1):])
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

// A class is a kind of character. A word ends where the class changes.
type class int

const (
	gap class = iota // a space, punctuation or a symbol
	digit
	ten    // the emoji 🔟, which is a word by itself even next to a digit
	glyph  // a die face, such as ⚃
	letter // also any unknown character, so that an error can quote it
)

func classOf(r rune) class {
	switch {
	case '0' <= r && r <= '9':
		return digit
	case r == '🔟':
		return ten
	case '⚀' <= r && r <= '⚅':
		return glyph
	case r == ' ' || unicode.IsPunct(r) || unicode.IsSymbol(r):
		return gap
	}
	return letter
}

// fold maps the different ways to type a character to one of them, and drops
// invisible characters.
func fold(r rune) rune {
	if '！' <= r && r <= '～' { // the full-width forms of ASCII
		r += '!' - '！'
	}
	switch {
	case unicode.IsSpace(r):
		return ' '
	case strings.ContainsRune("’‘ʼ`´′", r):
		return '\''
	case strings.ContainsRune("−–‐‑‒﹣➖", r):
		return '-'
	case strings.ContainsRune("﹢⁺±➕", r):
		return '+'
	case strings.ContainsRune("¿؟﹖‽⁇⁈⁉❓❔", r):
		return '?'
	case strings.ContainsRune("\u200b\u200c\u200d\u2060\ufeff\ufe0e\ufe0f\u20e3", r): // the last is the cap of a keycap digit
		return -1
	}
	return unicode.ToLower(r)
}

// skip drops the longest of these phrases that words start with, if any.
func skip(words []word, phrases ...string) []word {
	return skipFunc(words, func(phrase string) bool { return slices.Contains(phrases, phrase) })
}

func skipFunc(words []word, known func(phrase string) bool) []word {
	for n := min(len(words), maxPhrase); n > 0; n-- {
		if known(join(words[:n])) {
			return words[n:]
		}
	}
	return words
}

// join returns the words with single spaces, as the phrases in words.go are written.
func join(words []word) string {
	texts := make([]string, len(words))
	for i, w := range words {
		texts[i] = w.text
	}
	return strings.Join(texts, " ")
}

// asTyped returns one or more words with their own spaces and punctuation between them.
func asTyped(words []word) string {
	text := words[0].text
	for _, w := range words[1:] {
		text += w.gap + w.text
	}
	return text
}
