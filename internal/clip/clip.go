// Package clip quotes a user's text for an error.
package clip

import (
	"fmt"
	"strconv"
)

// Quote returns text in quotes, with its control characters escaped. Text of
// over 32 characters is cut there, and ends with "…".
func Quote[T ~string | ~[]byte](text T) string {
	start := fmt.Sprintf("%.32s", text)
	if len(start) < len(text) {
		start += "…"
	}
	return strconv.Quote(start)
}
