package liarsdice_test

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	ld "github.com/liarsdice/liarsdice"
)

func TestPresets(t *testing.T) {
	assert.Equal(t, ld.Rules{DicePerPlayer: 5, Sides: 6, MaxPlayers: 5}, ld.Classic())
	assert.Equal(t, ld.Classic(), twoHands().Rules())
	assert.Equal(t, ld.Rules{
		DicePerPlayer: 5, Sides: 6, MaxPlayers: 6,
		Wild: 1, Raise: "wild-double", SpotOn: "calza", Palifico: "face-locked",
	}, ld.Perudo())
}

// Saved records and users' text hold these names, so none may ever change.
func TestTheReleasedNamesOfOptionsNeverChange(t *testing.T) {
	for text, want := range map[string]ld.Rules{
		"raise=quantity-first":        {Raise: ld.QuantityFirst},
		"raise=face-first":            {Raise: ld.FaceFirst},
		"raise=never-lower":           {Raise: ld.NeverLower},
		"raise=quantity-or-face":      {Raise: ld.QuantityOrFace},
		"wild=1 raise=wild-double":    {Wild: 1, Raise: ld.WildDouble},
		"wild=1 raise=wild-half":      {Wild: 1, Raise: ld.WildHalf},
		"wild=1 raise=wild-over-half": {Wild: 1, Raise: ld.WildOverHalf},
		"wild=1 raise=wild-highest":   {Wild: 1, Raise: ld.WildHighest},
		"opener=loser":                {Opener: ld.LoserOpens},
		"opener=winner":               {Opener: ld.WinnerOpens},
		"opener=rotate":               {Opener: ld.RotateOpens},
		"opener=after-challenger":     {Opener: ld.AfterChallengerOpens},
		"spotOn=others-lose":          {SpotOn: ld.OthersLose},
		"spotOn=calza":                {SpotOn: ld.Calza},
		"spotOn=regain-one":           {SpotOn: ld.RegainOne},
		"palifico=face-locked":        {Palifico: ld.FaceLocked},
		"palifico=one-die-free":       {Palifico: ld.OneDieFree},
		"wild=1 wildUntilBid=true":    {Wild: 1, WildUntilBid: true},
		"minOpening=one-per-player":   {MinOpening: ld.OnePerPlayer},

		"palifico=face-locked palificoWithTwo=true": {Palifico: ld.FaceLocked, PalificoWithTwo: true},

		"wild=1 raise=wild-double-strict": {Wild: 1, Raise: ld.WildDoubleStrict},
		"wildBids=any":                    {WildBids: ld.AnyWildBids},
		"wild=1 wildBids=no-opening":      {Wild: 1, WildBids: ld.NoWildOpening},
		"wild=1 wildBids=never":           {Wild: 1, WildBids: ld.NoWildBids},

		"wild=1 raise=wild-double-never-lower": {Wild: 1, Raise: ld.WildDoubleNeverLower},
	} {
		assert.Equal(t, filled(want), must(ld.ParseRules(text)), text)
		if want != (ld.Rules{}) { // ParseRules overlooks case and hyphens, but Text spells each name as a record does
			assert.Equal(t, "classic "+text, want.Text())
		}
	}
}

// validValues returns every value that Validate accepts for a field of Rules, as
// fmt prints it. It asks the library, so that it also finds a value added later.
func validValues(t *testing.T, field reflect.StructField) (values []string) {
	var r ld.Rules
	switch value := reflect.ValueOf(&r).Elem().FieldByIndex(field.Index); value.Kind() {
	case reflect.Bool:
		values = []string{"false", "true"}
	case reflect.Int:
		for n := range int64(100) {
			value.SetInt(n)
			if !strings.HasPrefix(fmt.Sprint(r.Validate()), "Rules."+field.Name+" is") {
				values = append(values, fmt.Sprint(n))
			}
		}
	case reflect.String:
		value.SetString("nonsense")
		_, list, _ := strings.Cut(fmt.Sprint(r.Validate()), "it must be one of")
		for _, quoted := range strings.Fields(list) {
			values = append(values, strings.Trim(quoted, `["]`))
		}
	}
	require.Greater(t, len(values), 1, "cannot list the values of Rules.%s: add it to options in rules.go, or teach its type to validValues", field.Name)
	return values
}

// The properties test only the rules that drawRules gives them. Without this test,
// a rule that is listed but not written would pass them all.
func TestDrawRulesDrawsEveryValueOfEveryOption(t *testing.T) {
	drawn := make([]ld.Rules, 1000)
	for seed := range drawn {
		drawn[seed] = rapid.Custom(drawRules).Example(seed)
	}
	for _, field := range reflect.VisibleFields(reflect.TypeFor[ld.Rules]()) {
		for _, value := range validValues(t, field) {
			hasValue := func(r ld.Rules) bool { return fmt.Sprint(reflect.ValueOf(r).FieldByIndex(field.Index)) == value }
			assert.True(t, slices.ContainsFunc(drawn, hasValue),
				`no property tests Rules.%s = %q: add it to drawRules in helpers_test.go, and teach it to the model in model_test.go. `+
					`"Adding a rule option" in docs/development.md lists every step.`, field.Name, value)
		}
	}
}

// everyOption sets each field of Rules to a value that neither preset has.
var everyOption = ld.Rules{
	DicePerPlayer: 3, Sides: 4, MaxPlayers: 7, Wild: 2,
	Raise: ld.NeverLower, Opener: ld.RotateOpens, SpotOn: ld.OthersLose, Palifico: ld.OneDieFree,
	WildUntilBid: true, MinOpening: ld.OnePerPlayer, PalificoWithTwo: true, WildBids: ld.NoWildOpening,
}

func TestEveryFieldOfRulesIsCheckedLoadedAndParsed(t *testing.T) {
	for _, field := range reflect.VisibleFields(reflect.TypeFor[ld.Rules]()) {
		bad := everyOption
		value := reflect.ValueOf(&bad).Elem().FieldByIndex(field.Index)
		require.False(t, value.IsZero(), "set %s in everyOption", field.Name)
		switch value.Kind() {
		case reflect.Bool:
			continue // it has no bad value
		case reflect.String:
			value.SetString("nonsense")
		default:
			value.SetInt(99)
		}
		assert.ErrorContains(t, errorOf(ld.New(ld.Config{Players: names[:2], Rules: bad})), "Rules."+field.Name+" is")
	}
	loaded, err := load(save(must(ld.New(ld.Config{Players: names[:2], Rules: everyOption}))), nil)
	require.NoError(t, err)
	assert.Equal(t, everyOption, loaded.Rules())
	assert.Equal(t, everyOption, must(ld.ParseRules(everyOption.Text())))
}

func TestBadRulesAreRefusedInEveryForm(t *testing.T) {
	for want, rules := range map[string][]ld.Rules{
		"Rules.DicePerPlayer is":  {{DicePerPlayer: -1}, {DicePerPlayer: 11}},
		"Rules.Sides is":          {{Sides: 1}, {Sides: 7}, {Sides: 262}, {Sides: math.MinInt}},
		"it must be from 2 to 12": {{MaxPlayers: 1}, {MaxPlayers: 13}},
		"Rules.Wild is":           {{Wild: -1}, {Wild: 7}},
		"Rules.Raise is":          {{Raise: "Face-First"}, {Raise: "quantity-first"}, {Raise: "face-first sides=4"}},
		`Rules.Opener is "loser": it must be one of ["" "winner"`: {{Opener: "loser"}},
		"Rules.SpotOn is":                                {{SpotOn: "none"}, {SpotOn: " calza"}},
		"Rules.Sides does not go with Rules.Wild":        {{Wild: 5, Sides: 4}},
		"Rules.Raise does not go with Rules.Wild":        {{Raise: ld.WildDouble}, {Raise: ld.WildDoubleNeverLower}, {Raise: ld.WildDoubleStrict}, {Raise: ld.WildHalf}, {Raise: ld.WildOverHalf}, {Raise: ld.WildHighest}},
		"Rules.WildUntilBid does not go with Rules.Wild": {{WildUntilBid: true}},
		"Rules.WildBids does not go with Rules.Wild":     {{WildBids: ld.NoWildOpening}, {WildBids: ld.NoWildBids}},

		"Rules.PalificoWithTwo does not go with Rules.Palifico": {{PalificoWithTwo: true}},
	} {
		for _, r := range rules {
			err := r.Validate()
			assert.Equal(t, ld.ErrInvalidConfig, codeOf(err), r)
			assert.ErrorContains(t, err, want)
			assert.Equal(t, err, errorOf(ld.New(ld.Config{Players: names[:2], Rules: r})))
			assert.ErrorIs(t, errorOf(ld.ParseRules(r.Text())), ld.ErrInvalidConfig, r.Text())
		}
	}
}

func TestValidRulesParseBackFromTheirText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := drawRules(t)
		require.NoError(t, r.Validate())
		require.Equal(t, filled(r), must(ld.ParseRules(r.Text())))
	})
}

func TestRulesAsPeopleTypeThem(t *testing.T) {
	for want, texts := range map[string][]string{
		"classic": {
			"", "\ufeff", " ,\n", "Classic", strings.Repeat(" ", 1024), "wild=0",
			"wild=none raise=quantity-first opener=loser spotOn=none palifico=none wildUntilBid=false minOpening=none palificoWithTwo=false",
			"perudo maxPlayers=5 wild=NONE raise=QuantityFirst spotOn=none palifico=none",
		},
		"perudo": {"PERUDO", "\ufeffperudo\r\n", "maxPlayers=6 wild=1 raise=wild-double spotOn=calza palifico=face-locked"},
		"perudo spotOn=none palifico=one-die-free":                   {"perudo,\tpalifico = One_Die_Free\u00a0spot-on= none,"},
		"perudo wild=none raise=quantity-first":                      {"maxPlayers=6 spotOn=calza palifico=face-locked"},
		"classic dicePerPlayer=10 wild=6":                            {"wild=06\r\nDICE_PER_PLAYER =10", "\ufeffwild=6 dicePerPlayer=10"},
		"classic wild=1 raise=wild-double palifico=one-die-free":     {"perudo maxPlayers=5 spotOn=none palifico=one-die-free"}, // a tie
		"classic wild=1 wildUntilBid=true minOpening=one-per-player": {"min-opening=onePerPlayer wilduntilbid=TRUE wild=1"},
	} {
		for _, text := range texts {
			r, err := ld.ParseRules(text)
			assert.NoError(t, err, text)
			assert.Equal(t, want, r.Text(), text)
		}
	}
}

func TestRulesTextTakesAnySpaceAroundAnEqualsSign(t *testing.T) {
	for _, space := range []string{" ", "\t", "\r\n", "\u00a0", "\u3000"} {
		r, err := ld.ParseRules("wild" + space + "=" + space + "1")
		assert.NoError(t, err, "%q", space)
		assert.Equal(t, filled(ld.Rules{Wild: 1}), r, "%q", space)
	}
}

func TestParseRulesListsTheValidChoices(t *testing.T) {
	for text, want := range map[string]string{
		"dudo":              `"dudo" is not a preset: the presets are classic and perudo`,
		"\ufeffdudo wild=1": `"dudo" is not a preset`,
		"wild=1 dudo":       `"dudo" is not key=value: start with classic or perudo`,
		"\xff\xfew\x00":     "not valid UTF-8",
		"wild=1 perudo":     `"perudo" is not key=value`,
		"perudo classic":    `"classic" is not key=value`,
		"wildUntilBid":      `"wildUntilBid" is not key=value`,
		"wilds = 1":         `"wilds=1" has an unknown key: use dicePerPlayer, sides, maxPlayers, wild, raise, opener, spotOn, palifico, wildUntilBid`,
		"perudo=1":          `"perudo=1" has an unknown key`,
		"wild=1 WILD=1":     `"WILD=1" repeats a key: give wild once`,
		"sides=0":           `"sides=0" has a bad value: sides is from 2 to 6`,
		"sides=none":        `"sides=none" has a bad value`,
		"sides=+4":          `"sides=+4" has a bad value`,
		"sides=-4":          `"sides=-4" has a bad value`,
		"sides=260":         `"sides=260" has a bad value`,
		"dicePerPlayer=1_0": `"dicePerPlayer=1_0" has a bad value`,
		"wild=":             `"wild=" has a bad value: wild is none, or from 1 to 6`,
		"raise=":            `"raise=" has a bad value`,
		"opener=first":      `"opener=first" has a bad value: opener is loser, winner, rotate or after-challenger`,
		"wildUntilBid=1":    `"wildUntilBid=1" has a bad value: wildUntilBid is true or false`,
		"wild=5 sides=4":    `"wild=5" is not on dice with "sides=4": use a face from 1 to 4`,
		"perudo wild=none":  `"raise=wild-double" needs a wild face, such as "wild=1"`,
		"wildUntilBid=true": `"wildUntilBid=true" needs a wild face`,
		"wildBids=never":    `"wildBids=never" needs a wild face`,
		"wildBids=none":     `"wildBids=none" has a bad value: wildBids is any, no-opening or never`,

		"palificoWithTwo=true":    `"palificoWithTwo=true" needs a palifico rule, such as "palifico=face-locked"`,
		strings.Repeat(" ", 1025): "use at most 1024 bytes, not 1025",
	} {
		r, err := ld.ParseRules(text)
		assert.Equal(t, ld.ErrInvalidConfig, codeOf(err), text)
		assert.ErrorContains(t, err, want)
		assert.Zero(t, r)
	}
}

func FuzzParseRules(f *testing.F) {
	f.Add(everyOption.Text())
	f.Add("Perudo, spot_on = none")
	f.Fuzz(func(t *testing.T, text string) {
		r, err := ld.ParseRules(text)
		if err != nil {
			require.Equal(t, ld.ErrInvalidConfig, codeOf(err))
			require.False(t, strings.ContainsFunc(err.Error(), unicode.IsControl), err)
			return
		}
		require.NoError(t, r.Validate())
		require.Equal(t, r, must(ld.ParseRules(r.Text())))
	})
}
