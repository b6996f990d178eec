# The archives that a class downloads. docs/installing.md has the command.
version: 2
project_name: pacrepl

builds:
  - main: ./cmd/pacrepl
    # .ci/archive replaces this line.
    targets: [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64, windows_amd64, windows_arm64]
    env: [CGO_ENABLED=0]
    # The last two are Go's defaults, given here so that GOFLAGS cannot drop the profile or the version.
    flags: [-trimpath, -pgo=auto, -buildvcs=auto]
    ldflags: [-s -w]
    hooks:
      post:
        - go run ./internal/licences "{{ .Path }}" dist/licences/{{ .Os }}_{{ .Arch }}/LICENSES.txt

archives:
  - name_template: 'pacrepl_{{ replace .Os "darwin" "macos" }}_{{ .Arch }}'
    formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    wrap_in_directory: pacrepl
    files:
      - src: dist/licences/{{ .Os }}_{{ .Arch }}/LICENSES.txt
        strip_parent: true
      - LICENSE
      - README.md
      - CHANGELOG.md
      - docs

checksum:
  name_template: checksums.txt

release:
  disable: true
