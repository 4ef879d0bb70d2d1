//go:build unix

package main

import (
	"fmt"
	"os"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// In both cases the file cannot be opened, but saving over it would succeed.
func TestASaveThatCannotBeOpenedIsLeftAlone(t *testing.T) {
	for name, block := range map[string]func(*testing.T) (path string){
		"too many links": func(t *testing.T) string {
			path := "game"
			for i := range 100 {
				link := fmt.Sprint("link", i)
				require.NoError(t, os.Symlink(path, link))
				path = link
			}
			return path
		},
		"no permission": func(t *testing.T) string {
			require.NoError(t, os.Chmod("game", 0o200))
			if os.Geteuid() == 0 { // root can read any file, so be another user for now
				require.NoError(t, os.Chmod(".", 0o777))
				if err := syscall.Seteuid(65534); err != nil {
					t.Skip("cannot stop being root: ", err)
				}
				t.Cleanup(func() { require.NoError(t, syscall.Seteuid(0)) })
			}
			return "game"
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			require.NoError(t, save("game", newGame(t, "a", "b")))
			old := contents(t, "game")
			t.Run("resume", func(t *testing.T) { // a subtest, so that root is itself again afterwards
				assert.Contains(t, failure(t, 1, "-save", block(t)), "cannot resume")
			})
			require.NoError(t, os.Chmod("game", 0o600))
			assert.Equal(t, old, contents(t, "game"))
		})
	}
}
