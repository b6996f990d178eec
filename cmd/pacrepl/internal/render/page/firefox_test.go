package page_test

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/scenetest"
)

// driver plays the page in a frame, and posts what it then shows.
const driver = `<!doctype html><iframe src="page.html" width="1280" height="720"></iframe><script>
const frame = document.querySelector("iframe");
frame.onload = () => {
  const page = frame.contentDocument;
  const read = (selector) => page.querySelector(selector)?.textContent;
  const press = (key) => page.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  page.getElementById("first").click();
  const seen = [read(".progress"), read(".waiting .name")];
  [..."+++ "].forEach(press);
  seen.push(read("#play"));
  const timer = setInterval(() => {
    if (read("#play") === "Pause") return;
    clearInterval(timer);
    page.querySelector(".zoom-in").click();
    seen.push(read(".progress"), read(".frontier td"), page.querySelectorAll(".zoomed .expanded").length);
    fetch("seen", { method: "POST", body: seen.join("|") });
  }, 50);
};
</script>`

func TestInFirefox(t *testing.T) {
	scenetest.SkipUnlessThorough(t)
	t.Parallel()
	firefox, err := exec.LookPath("firefox-esr")
	if err != nil {
		t.Skip("firefox-esr is not on PATH")
	}
	folder := filepath.Dir(scenetest.Write(t, "index.html", driver))
	scenetest.Pacrepl(t, scenetest.Towns("run", "--html", filepath.Join(folder, "page.html"))...)
	seen := make(chan string, 1)
	routes := http.NewServeMux()
	routes.Handle("GET /", http.FileServer(http.Dir(folder)))
	routes.HandleFunc("POST /seen", func(_ http.ResponseWriter, request *http.Request) {
		body, _ := io.ReadAll(request.Body)
		seen <- string(body)
	})
	server := httptest.NewServer(routes)
	defer server.Close()

	profile := t.TempDir()
	must(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(staysOffline), 0o600))
	ctx, stop := context.WithTimeout(t.Context(), 3*time.Minute)
	browser := exec.CommandContext(ctx, firefox, "--headless", "--no-remote", "--profile", profile, server.URL)
	browser.Env = append(os.Environ(), "HOME="+profile)
	browser.Stderr = io.Discard // Through a pipe, so that Wait waits for the children that write to the profile.
	browser.WaitDelay = time.Minute
	must(t, browser.Start())
	defer func() {
		stop()
		_ = browser.Wait()
	}()
	select {
	case got := <-seen:
		const wanted = "Searching: 0 expanded|Ashby|Pause|Ended: 10 expanded|Quarley|10"
		if got != wanted {
			t.Errorf("Firefox showed %q, not %q", got, wanted)
		}
	case <-ctx.Done():
		t.Error("Firefox never played the page")
	}
}

const staysOffline = `user_pref("network.dns.disabled", true); user_pref("network.proxy.type", 0);`
