package notation_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	ld "github.com/liarsdice/liarsdice"
)

// reads checks that each text is the move that prints as want.
func reads(t *testing.T, want string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		m, err := ld.ParseMove(2, text)
		if assert.NoError(t, err, "%q", text) {
			assert.Equal(t, want, m.String(), "%q", text)
			assert.Equal(t, ld.Seat(2), m.Seat)
		}
	}
}

func TestBidForms(t *testing.T) {
	reads(t, "7 fives",
		"7 5", "7;5", "7/5", "7-5", "7 - 5", "7–5", "7.5", "7*5", "7X5", "7 x 5s", "7×5", "7d5", "7 of 5", "07 5",
		"7 5S", "7 5's", "7 5ʼs", "7 five's", "SEVEN FIVES", "seven-fives", "seven-5s", "seven 5", "7fives",
		"7⚄", "7 ⚄s", "7 ⚄\ufe0f", "７　５", "\ufeff7 5\u200b", "Bid: 7, 5", "i bet seven fives", "- 7 5",
		"«7 5»", "¿7 5?", "**7 5s**", "`7 5`", "'seven fives'", "<7 5>", "7 5 🎲",
	)
	reads(t, "1 six", "1 6", "one sixes", "1 6es", "1 six's", "1 ⚅")
	reads(t, "4 ones", "4 ace", "four aces", "4 ⚀", "4 pacos", "Four Paco")
	reads(t, "4 twos", "4 deuces", "4 ⚁")
	reads(t, "6 ones", "six one")
	reads(t, "4 threes", "4 treys")
	reads(t, "30 twos", "thirty twos", "thirty 2", "thirty, two", "thirty x two", "thirty two's")
	reads(t, "32 twos", "thirty two two", "thirty-two twos", "thirtytwo 2")
}

func TestCallForms(t *testing.T) {
	reads(t, "challenge", "CHALLENGE", " liar!!! ", "I call.", "(bluff)", "Lie", "Dudo")
	reads(t, "challenge",
		"you're a liar!", "You’re a liar", "you are lying", "youre lying", "you liar", "You, liar!", "lies", "Lies!",
		"BS", "b.s.", "I call BS", "I doubt it", "I call you a liar", "you're bluffing", "You are bluffing!",
	)
	reads(t, "spot on", "Spot On!", "spot_on", "SPOTON", "dead-on", "Exact", "exactly", "¡Calza!", "Calzo")
	reads(t, "forfeit", "Forfeit.", "I resign")
}

// joined returns every way to take one of each part, where "|" parts the choices.
func joined(parts ...string) []string {
	texts := []string{""}
	for _, part := range parts {
		var longer []string
		for _, text := range texts {
			for choice := range strings.SplitSeq(part, "|") {
				longer = append(longer, text+" "+choice)
			}
		}
		texts = longer
	}
	return texts
}

func TestEveryPhraseOfTheGrammar(t *testing.T) {
	const (
		label, filler, subject = "|Action:|move", "|OK,|okay|alright", "|I|I'll|I will|let’s"
		challenges             = "challenge|call|liar|lie|lies|bluff|dudo|bullshit|bull shit|BS|B.S.|you're lying"
		spotOns                = "spot on|spoton|dead on|exact|exactly|calza|calzo"
		verbs                  = "|bid|bet|say|claim|my bid|my bid is|there is|there are|open with|start with|go with"
		raises                 = "|raise|raise to|raise you to|raise it to"
	)
	reads(t, "2 sixes", joined(label, filler, subject, verbs+raises, "2 6")...)
	reads(t, "2 sixes", joined("|at least", "two", "|die|dice|dices", "|x|×|d|of|show|shows|showing", "6", "|value", "|please")...)
	reads(t, "1 one", joined(verbs, "|at least", "a|an", "|die of", "ace")...)

	reads(t, "challenge", joined(label, "|I", challenges)...)
	reads(t, "spot on", joined(label, "|I", spotOns)...)
	reads(t, "challenge", joined(filler, subject, "call|call your", challenges)...)
	reads(t, "spot on", joined(filler, subject, "call|call your", spotOns)...)
	reads(t, "challenge", joined(label, filler, subject, "call|challenge|challenge you|challenge that|challenge your bid|doubt it|doubt that")...)
	reads(t, "challenge", joined(label, "|I|call|OK, I'll call your", "you|you are|you're|youre|your|u|u r|ur", "lying|bluffing|liar|a liar")...)
	reads(t, "forfeit", joined(label, filler, subject, "forfeit|resign|give up")...)
}

func TestMarksThatChangeNothingAreDropped(t *testing.T) {
	reads(t, "7 fives", "7️⃣ 5️⃣", "7\u20e3x5\u20e3", "7+ fives", "7 5+", "+bid 7 5", "~7 5", "7 5?", "bid`seven`fives")
	reads(t, "10 fives", "🔟 5", "🔟⚄", "1️⃣0️⃣ 5")
	reads(t, "challenge", "liar?", "liar！")
}

func TestSymbolsAreSkipped(t *testing.T) {
	reads(t, "3 fours", ">3 fours", "≠3 4", "3 → 4", "$3 4 ©", "3^4")
	reads(t, "challenge", "> liar 🤥")
}

func TestAChatPrefixMayBeLeftOn(t *testing.T) {
	reads(t, "3 fours", "!3 4")
	reads(t, "challenge", "!liar")
	reads(t, "spot on", "!calza")
	reads(t, "forfeit", "!resign")
	_, err := ld.ParseMove(0, "!8 fuors")
	assert.ErrorContains(t, err, `cannot read the word "fuors": give a quantity and a face`)
}

func TestEveryUnicodeSpace(t *testing.T) {
	for r := range rune(0x10000) {
		if unicode.IsSpace(r) {
			reads(t, "21 fives", strings.ReplaceAll(" twenty one fives ", " ", string(r)))
		}
	}
}

func TestEveryNumberWord(t *testing.T) {
	words := strings.Fields("one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen")
	for _, ten := range strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety") {
		words = append(words, ten)
		for _, unit := range words[:9] {
			words = append(words, ten+"-"+unit)
		}
	}
	require.Len(t, words, 99)
	for i, word := range words {
		reads(t, ld.Bid{Quantity: i + 1, Face: 2}.String(), word+" twos", strings.ReplaceAll(word, "-", " ")+" 2")
	}
}

func TestEveryMoveParsesBackFromItsString(t *testing.T) {
	moves := []ld.Move{{Action: ld.ActionChallenge}, {Action: ld.ActionSpotOn}, {Action: ld.ActionForfeit}}
	for i := range 720 {
		moves = append(moves, ld.Move{Action: ld.ActionBid, Bid: ld.Bid{Quantity: i/6 + 1, Face: ld.Face(i%6 + 1)}})
	}
	for _, want := range moves {
		m, err := ld.ParseMove(0, want.String())
		require.NoError(t, err)
		require.Equal(t, want, m)
		b, err := ld.ParseBid(want.String())
		require.Equal(t, want.Bid, b)
		if want.Action == ld.ActionBid {
			require.NoError(t, err)
		} else {
			require.ErrorIs(t, err, ld.ErrInvalidText)
			require.ErrorContains(t, err, "is no bid")
		}
	}
}

func TestStrings(t *testing.T) {
	assert.Equal(t, `[1 one 2 sixes 0 threes 2 of face 7 2 of face 0] unknown action "pass"`, fmt.Sprint(
		[]ld.Bid{{Quantity: 1, Face: 1}, {Quantity: 2, Face: 6}, {Face: 3}, {Quantity: 2, Face: 7}, {Quantity: 2}},
		ld.Move{Action: "pass"}))
}

func TestRefusalsNameTheCause(t *testing.T) {
	for want, texts := range map[string][]string{
		`as in "3 4"`:                       {"", " \t", "?!", "bid", "I"},
		"a quantity and a face":             {"45", "four", "fours", "⚃", "twenty seven", "3 x", "3\u200b4"},
		"could be 46, or 40 sixes":          {"forty six", "Forty-Six"},
		"quantity comes first":              {"sixes 2", "6s 2", "6's x 2", "⚅ 2", "ace 2", "pacos 2"},
		"no such face":                      {"2 8", "2 0", "2 sevens", "2 -3", "2x-3", "1,005", "2 99999999999999999999", "2 twenty one"},
		"at least one":                      {"0 2", "zero twos", "-1 2", "−1 2", "I bid-1 2", "(-1 2)", "➖1 2", "-🔟 2", "-99999999999999999999 2"},
		"too many":                          {"121 2", "4294967298 2", "18446744073709551618 2"},
		"one bid only":                      {"1 2 3", "2 twos 3 threes", "1.5 2", "twenty, one fours", "2🔟 3", "a 2 3"},
		"not both":                          {"liar 2 3", "2 3 spot on", "exactly 2 threes", "I call your bluff, a four!", "you're a liar, 2 3", "2 3 BS"},
		`the word "don't"`:                  {"don't call", "I DON’T bid 2 3"},
		`the word "i'd"`:                    {"I'd call"},
		`the word "we'll"`:                  {"we'll bid 2 3"},
		`the word "you":`:                   {"you bid 2 threes"},
		`the word "no"`:                     {"no doubt", "no lies", "no BS"},
		`the word "you're"`:                 {"you're not a liar", "you're not lying", "you're no liar", "you're not bluffing"},
		`the word "your"`:                   {"your call", "Your call!", "your bluff", "your challenge"},
		`the word "i'm"`:                    {"I'm bluffing"},
		`the word "bluffing"`:               {"bluffing", "bluffing?"},
		`the word "are"`:                    {"are you lying?", "are you bluffing?"},
		`the word "doubt"`:                  {"doubt", "I doubt you're lying"},
		`the word "have"`:                   {"I have two threes"},
		`the word "ok"`:                     {"I ok bid 2 3"},
		`the word "please"`:                 {"resign please", "2 3 please please", "please 2 3", "I call your bluff, please"},
		`"2" after a call`:                  {"liar 2", "liar 2 9"},
		`"forfeit" after a call`:            {"I call forfeit"},
		`"bluff" is a call only by itself`:  {"I will bluff", "let's bluff"},
		`"you're lying" is a call only`:     {"okay, you're lying"},
		`"a" in a raise: give the whole`:    {"raise to a six", "I raise a six"},
		`"you" in a raise`:                  {"raise you two 3s"},
		"is a question, and no forfeit":     {"forfeit?", "¿I resign", "give up？", "resign ❓", "resign⁉️"},
		`the sign "+"`:                      {"+2 3", "2+3", "2 + 3", "2+ 3", "2 +3s", "bid +two threes", "+a five", "＋2 3", "➕2 3", "+🔟 3"},
		`struck out with "~~"`:              {"~~liar~~", "~~2 3", "2 3～～"},
		"U+FFFD":                            {"2\ufffd 3", "liar\ufffd"},
		`x…"`:                               {strings.Repeat("x", 33)},
		`"` + strings.Repeat("é", 32) + `"`: {strings.Repeat("é", 32)},
		`"thre"`:                            {"2 thre", "'thre 2"},
		`the word "s"`:                      {"s 2", "2 s"},
		`"a" is half a bid`:                 {"a", "a die"},
		`"teen"`:                            {"six teen fours"},
		`"hundred"`:                         {"one hundred twos"},
		`"twentyten"`:                       {"twentyten 2"},
		`"½"`:                               {"2½ 3"},
		`"⚃⚃"`:                              {"2 ⚃⚃"},
		`the word "\U000e0067`:              {"2 3 🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"}, // the flag of Scotland
		`"\u202e"`:                          {"\u202e2 3"},
		"at most 256 bytes":                 {"2 3" + strings.Repeat(" ", 254)},
		"UTF-8":                             {"2 3\xff"},
	} {
		for _, text := range texts {
			m, err := ld.ParseMove(2, text)
			assert.ErrorIs(t, err, ld.ErrInvalidText, "%q", text)
			assert.ErrorContains(t, err, want, "%q", text)
			assert.Equal(t, ld.Move{Seat: ld.NoSeat}, m)
			_, err = ld.ParseBid(text)
			assert.ErrorIs(t, err, ld.ErrInvalidText, "%q", text)
		}
	}
	reads(t, "2 threes", "2 3"+strings.Repeat(" ", 253))
}

func TestOnlyParseMoveOffersLiarAndOnlyWhereNoBidWasBegun(t *testing.T) {
	const bid, liar = `: give a quantity and a face, as in "3 4" or "three fours"`, `, or say "liar" to challenge`
	for text, want := range map[string]struct{ cause, offer string }{
		"lier":      {`cannot read the word "lier"`, liar},
		"surrender": {`cannot read the word "surrender"`, liar},
		"no doubt":  {`cannot read the word "no"`, liar},
		"":          {"there is no move", liar},
		"OK!":       {"there is no move", liar},
		"3":         {`"3" is half a bid`, ""},
		"three fiv": {`cannot read the word "fiv"`, ""},
		"3 4 5":     {"there are 3 numbers, but make one bid only", ""},
	} {
		_, err := ld.ParseMove(0, text)
		assert.EqualError(t, err, want.cause+bid+want.offer)
		_, err = ld.ParseBid(text)
		assert.EqualError(t, err, want.cause+bid)
	}
	_, err := ld.ParseBid("BS")
	assert.EqualError(t, err, `"BS" is no bid`+bid)
}

func FuzzParseMove(f *testing.F) {
	for _, text := range []string{"7 5", "I bid twenty-two 5’s!", "2x⚄", "spot on", "-1 2", "forty six", "OK, I'll raise you to 🔟 dice of 4", "I call your bluff"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		m, err := ld.ParseMove(0, text)
		if err != nil {
			require.ErrorIs(t, err, ld.ErrInvalidText)
			require.True(t, utf8.ValidString(err.Error()) && !strings.ContainsFunc(err.Error(), unicode.IsControl), err)
			return
		}
		again, err := ld.ParseMove(0, m.String())
		require.NoError(t, err)
		require.Equal(t, m, again)
	})
}
