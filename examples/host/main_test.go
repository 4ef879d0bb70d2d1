package main

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheArgumentsChooseTheTable(t *testing.T) {
	var out strings.Builder
	listener, table, err := open([]string{"-addr", "127.0.0.1:0", "-rules", "perudo spotOn=none", "a", "b\n"}, &out)
	require.NoError(t, err)
	defer listener.Close()
	assert.Equal(t, "perudo spotOn=none", table.current().Rules().Text())
	want := "listening on http://%s\nseat 0 \"a\" token %s\nseat 1 \"b\\n\" token %s\n"
	assert.Equal(t, fmt.Sprintf(want, listener.Addr(), table.tokens[0], table.tokens[1]), out.String())
}

func TestBadArgumentsOpenNothing(t *testing.T) {
	for want, args := range map[string][]string{
		`-rules: "wilds=1"`:      {"-rules", "wilds=1"},
		"number of Players is 1": {"alone"},
		"invalid port":           {"-addr", "127.0.0.1:99999"}, // after the default players are seated
	} {
		_, _, err := open(append([]string{"-addr", "127.0.0.1:0"}, args...), io.Discard)
		assert.ErrorContains(t, err, want)
	}
}
