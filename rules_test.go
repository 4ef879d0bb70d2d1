package liarsdice_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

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
