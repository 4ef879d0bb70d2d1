package liarsdice_test

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	ld "github.com/liarsdice/liarsdice"
)

func TestPresets(t *testing.T) {
	assert.Equal(t, ld.Rules{DicePerPlayer: 5, Sides: 6, MaxPlayers: 5}, ld.Classic())
	assert.Equal(t, ld.Classic(), twoHands().Rules())
	assert.Equal(t, ld.Rules{
		DicePerPlayer: 5, Sides: 6, MaxPlayers: 6,
		Wild: 1, Raise: "wild-double", SpotOn: "calza", Palifico: "face-locked",
	}, ld.Perudo())
	assert.Equal(t, "[ face-first never-lower quantity-or-face wild-double] winner rotate others-lose",
		fmt.Sprintf("%s %s %s %s", raiseRules, ld.WinnerOpens, ld.RotateOpens, ld.OthersLose))
}

// everyOption sets each field of Rules to a value that neither preset has.
var everyOption = ld.Rules{
	DicePerPlayer: 3, Sides: 4, MaxPlayers: 7, Wild: 2,
	Raise: ld.NeverLower, Opener: ld.RotateOpens, SpotOn: ld.OthersLose, Palifico: ld.FaceLocked,
}

func TestEveryFieldOfRulesIsCheckedAndLoaded(t *testing.T) {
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
}
