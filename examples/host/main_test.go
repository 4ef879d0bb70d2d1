package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// TestMain makes the test binary the program itself, for tests that start it so.
func TestMain(m *testing.M) {
	if os.Getenv("RUN_MAIN") != "" {
		main()
		return
	}
	m.Run()
}

func TestTheProgramServesItsTableOrSaysWhyNot(t *testing.T) {
	t.Setenv("RUN_MAIN", "1")
	refusal, err := exec.Command(os.Args[0], "-addr", "127.0.0.1:0", "alone").CombinedOutput()
	assert.EqualError(t, err, "exit status 1")
	assert.Regexp(t, "^the number of Players is 1", string(refusal))

	host := exec.CommandContext(t.Context(), os.Args[0], "-addr", "127.0.0.1:0")
	out, err := host.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, host.Start())
	t.Cleanup(func() { _ = host.Wait() }) // the end of the test's context kills it
	var url, token string
	_, err = fmt.Fscanf(bufio.NewReader(out), "listening on %s\nseat 0 \"red\" token %s\n", &url, &token)
	require.NoError(t, err)
	assert.Len(t, client{t: t, url: url}.send("GET", token, "").Hand, 5)
}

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
		`-rules: "wilds=1"`: {"-rules", "wilds=1"},
		"invalid port":      {"-addr", "127.0.0.1:99999"},
	} {
		_, _, err := open(append([]string{"-addr", "127.0.0.1:0"}, args...), io.Discard)
		assert.ErrorContains(t, err, want)
	}
}
