# `make messages` brings each catalogue of po/ up to date with the sources, and lists what lacks a translation.
# Entries are sorted and have no line numbers, so that two changes seldom touch the same lines.

.PHONY: messages

messages:
	@mkdir -p $(BUILD) && $(PYTHON) -B scripts/extract_messages.py >$(BUILD)/packgen.pot
	@set -e; for file in $(CATALOGUES); do \
		msgmerge --quiet --no-fuzzy-matching $$file $(BUILD)/packgen.pot | \
			msgattrib --no-obsolete --no-location --no-wrap --sort-output --force-po -o $(BUILD)/merged.po; \
		cp $(BUILD)/merged.po $$file; \
		msgattrib --untranslated --no-wrap $$file | sed '1,/^$$/d; /^#/d'; \
		msgfmt --check-format --statistics --verbose -o /dev/null $$file; \
	done
