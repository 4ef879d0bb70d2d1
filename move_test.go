package liarsdice_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	ld "github.com/liarsdice/liarsdice"
)

func TestAMoveListPrintsItsMoves(t *testing.T) {
	assert.Equal(t, "[10 sixes, challenge] []", fmt.Sprint(after(twoHands(), "10 fives").LegalMoves(1), ld.MoveList{}))
}
