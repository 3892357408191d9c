name: packgen
description: Build a Minecraft resource pack of animated emoji from a manifest. Needs a Debian or Ubuntu runner.

inputs:
  manifest:
    description: The manifest, or the folder that holds manifest.yml
    default: manifest.yml
  output:
    description: The folder to write to
    default: dist
  locked:
    description: Whether to fail if the lock file would change (true or false)
    default: "true"
  strict:
    description: Whether to fail on any warning (true or false)
    default: "false"

outputs:
  zip:
    description: The absolute path of the pack. Its checksum file is that path with .sha1 added
    value: ${{ steps.build.outputs.zip }}
  sha1:
    description: The pack's SHA-1, for resource-pack-sha1 in server.properties
    value: ${{ steps.build.outputs.sha1 }}

runs:
  using: composite
  steps:
    - name: Compile packgen
      shell: bash
      run: |
        "$GITHUB_ACTION_PATH/scripts/setup.sh" --build-only
        make -s -C "$GITHUB_ACTION_PATH" -j"$(nproc)" BUILD=build

    - name: Build the pack
      id: build
      shell: bash
      env:
        MANIFEST: ${{ inputs.manifest }}
        OUTPUT: ${{ inputs.output }}
        LOCKED: ${{ inputs.locked }}
        STRICT: ${{ inputs.strict }}
      run: |
        options=()
        for input in "locked=$LOCKED" "strict=$STRICT"; do
          case ${input#*=} in
            true) options+=("--${input%%=*}") ;;
            false) ;;
            *) echo "::error::the input '${input%%=*}' must be true or false"; exit 1 ;;
          esac
        done
        report=$("$GITHUB_ACTION_PATH/build/packgen" build --json "${options[@]}" -o "$OUTPUT" -- "$MANIFEST")

        # The report escapes the zip's name, so it is taken from the checksum file.
        sha1=$(sed -n 's/^  "sha1": "\([0-9a-f]*\)".*/\1/p' <<<"$report")
        folder=$(realpath -- "$OUTPUT")
        name=$(sed -n "s/^$sha1  //;T;p;q" "$folder"/*.zip.sha1)
        test -f "$folder/$name"
        echo "Built the pack with SHA-1 $sha1"
        printf '%s\n' "sha1=$sha1" "zip<<$sha1" "$folder/$name" "$sha1" >>"$GITHUB_OUTPUT"
