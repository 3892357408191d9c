# Installing and packaging: install, uninstall, dist and deb. docs/dev/building.md describes them.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
DATADIR ?= $(PREFIX)/share
MANDIR ?= $(DATADIR)/man

INSTALLED_PROGRAM = $(DESTDIR)$(BINDIR)/packgen
INSTALLED_MAN_PAGE = $(DESTDIR)$(MANDIR)/man1/packgen.1
INSTALLED_COMPLETION = $(DESTDIR)$(DATADIR)/bash-completion/completions/packgen
INSTALLED_DOCS = $(DESTDIR)$(DATADIR)/doc/packgen

MAN_PAGE := $(BUILD)/packgen.1
MANUAL = $(sort $(wildcard README*.md CHANGELOG.md docs/*.md docs/*/*))
# The READMEs' link to the releases works only on the repository's site.
UNLINK_RELEASES = s|\[\([^]]*\)\](\.\./\.\./releases/latest)|\1|
ACTIONLINT ?= $(or $(shell command -v actionlint),$(BUILD)/actionlint/bin/actionlint)

.PHONY: install uninstall dist deb test-release lint-actions

install: $(PROGRAM) $(MAN_PAGE)
	install -D -m 755 $(PROGRAM) "$(INSTALLED_PROGRAM)"
	install -D -m 644 $(MAN_PAGE) "$(INSTALLED_MAN_PAGE)"
	install -D -m 644 packaging/completion.bash "$(INSTALLED_COMPLETION)"
	set -e; for file in $(MANUAL); do install -D -m 644 $$file "$(INSTALLED_DOCS)/$$file"; done
	sed -i '$(UNLINK_RELEASES)' "$(INSTALLED_DOCS)"/README*.md

uninstall:
	rm -f "$(INSTALLED_PROGRAM)" "$(INSTALLED_MAN_PAGE)" "$(INSTALLED_COMPLETION)"
	rm -rf "$(INSTALLED_DOCS)"

dist:
	packaging/dist.sh $(VERSION) $(BUILD)

deb: $(PROGRAM) $(MAN_PAGE)
	rm -rf $(BUILD)/deb
	$(MAKE) install DESTDIR=$(BUILD)/deb/debian/packgen \
		BINDIR=/usr/bin DATADIR=/usr/share MANDIR=/usr/share/man
	packaging/deb.sh $(VERSION) $(BUILD)/deb $(BUILD)

$(MAN_PAGE): packaging/man.awk packaging/packgen.1.in VERSION $(wildcard templates/help/*.txt)
	@mkdir -p $(@D)
	awk -v version=$(VERSION) -v help=templates/help -f packaging/man.awk packaging/packgen.1.in >$@

test: test-release

test-release: $(PROGRAM) $(MAN_PAGE)
	$(PYTHON) -B -m pytest -q -rs -p no:cacheprovider tests/release $(PYTEST_FLAGS)

lint-actions: $(filter $(BUILD)/%,$(ACTIONLINT))
	$(PYTHON) -B packaging/lint_actions.py $(ACTIONLINT)

$(BUILD)/actionlint/bin/actionlint:
	@command -v micromamba >/dev/null || \
		{ echo "actionlint is missing; put it or micromamba on PATH" >&2; exit 1; }
	micromamba create -q -y -p $(abspath $(BUILD))/actionlint -c conda-forge actionlint
