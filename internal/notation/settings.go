package notation

import (
	"strings"
	"unicode"
)

// ByteOrderMark is the invisible character that some editors put at the start of a file.
const ByteOrderMark = "\uFEFF"

// Settings cuts rules text into its items, such as "perudo" and "wild=1".
func Settings(text string) []string {
	parts := strings.Split(strings.ReplaceAll(text, ByteOrderMark, ""), "=")
	for i := range parts {
		parts[i] = strings.TrimSpace(parts[i])
	}
	return strings.FieldsFunc(strings.Join(parts, "="), func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
}

// SameName reports whether two names differ only in letter case, "-" and "_".
func SameName(a, b string) bool { return strings.EqualFold(unhyphenated(a), unhyphenated(b)) }

func unhyphenated(name string) string {
	return strings.ReplaceAll(strings.ReplaceAll(name, "-", ""), "_", "")
}

// OneOf lists two or more names as "a, b or c".
func OneOf[T ~string](names []T) string {
	list := names[0]
	for _, name := range names[1 : len(names)-1] {
		list += ", " + name
	}
	return string(list + " or " + names[len(names)-1])
}
