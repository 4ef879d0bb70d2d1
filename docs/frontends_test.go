package docs_test

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/liarsdice/liarsdice"
)

func TestTheJavaScriptMarksTheDiceThatCounted(t *testing.T) {
	node, err := exec.LookPath("node")
	if err != nil {
		t.Skip("there is no node to run")
	}
	script, want := blocks(t, "frontends.md", "js")[0], ""
	for _, moves := range [][]string{
		{"resign"}, {"2 twos", "resign"}, {"2 twos", "liar"}, {"2 ones", "liar"}, {"2 ones", "3 twos", "liar"},
	} {
		g, err := play(t, "wild=1 wildUntilBid=true", moves...)
		require.NoError(t, err)
		v := g.View(0)
		data, err := json.Marshal(v)
		require.NoError(t, err)
		for die := liarsdice.Face(1); die <= 6; die++ {
			script += fmt.Sprintf("console.log(String(counts(%s.lastRound, %d)));\n", data, die)
			want += fmt.Sprintln(v.LastRound.Counts(die))
		}
	}
	run := exec.Command(node)
	run.Stdin = strings.NewReader(script)
	out, err := run.CombinedOutput()
	require.NoError(t, err, string(out))
	assert.Equal(t, want, string(out))
}

func TestAForfeitBeforeAnyBidHasAZeroBidAndNoBidder(t *testing.T) {
	g, err := play(t, "perudo", "resign")
	require.NoError(t, err)
	data, err := json.Marshal(g.View(0).LastRound)
	require.NoError(t, err)
	assert.Contains(t, string(data), `"bid":{"quantity":0,"face":0},"bidder":-1,"count":0`)
}
