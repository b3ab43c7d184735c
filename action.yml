name: Lint agent skills
description: Annotates the faults in agent skills, and sums up what a pull request changes for the agent.
branding:
  icon: check-circle
  color: blue

inputs:
  paths:
    description: Files and folders to check, one to a line. Without any, the whole project.
    default: ''
  working-directory:
    description: The folder to run in, from which the other paths start.
    default: .
  base:
    description: The branch, tag or commit to compare with. Without one, the base of the pull request or merge queue.
    default: ''
  only-new:
    description: Where there is a base, report only the findings that are new since then.
    default: 'true'
  max-warnings:
    description: Fail if there are more warnings than this.
    default: ''
  fail-on-routing:
    description: Where there is a base, fail if a skill's sample requests fare clearly worse than there.
    default: 'false'
  allow-empty:
    description: Pass when there is no skill, or when the given paths are gone.
    default: 'false'
  profile:
    description: Harnesses to use in place of detection, as in claude-code,codex.
    default: ''
  config:
    description: A config file to use in place of .skillsrc.json.
    default: ''
  plugins:
    description: Run the config's plugins, which are code that a pull request can change.
    default: 'false'
  sarif-file:
    description: Also write every finding, old or new, to this file as SARIF.
    default: ''

outputs:
  errors:
    description: The number of errors reported.
    value: ${{ steps.lint.outputs.errors }}
  warnings:
    description: The number of warnings reported.
    value: ${{ steps.lint.outputs.warnings }}
  skills:
    description: The number of skills checked.
    value: ${{ steps.lint.outputs.skills }}

# Inputs reach the scripts only through `env`, so that no value is read as shell code.
runs:
  using: composite
  steps:
    - name: Build
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        if ! node -e 'const [major, minor] = process.versions.node.split("."); process.exit(major > 20 || (major == 20 && minor >= 19) ? 0 : 1)'; then
          echo '::error::This action needs Node 20.19 or later. Run actions/setup-node before it.'
          exit 2
        fi
        # An installed package is already built.
        [ -f dist/schema.json ] || node scripts/prepare.js --no-types

    - name: Find the base
      id: base
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BASE: ${{ inputs.base }}
      run: |
        # In a container job the checkout belongs to another user, and git would refuse to read it.
        slot=${GIT_CONFIG_COUNT:-0}
        export "GIT_CONFIG_KEY_$slot=safe.directory" "GIT_CONFIG_VALUE_$slot=*" GIT_CONFIG_COUNT=$((slot + 1))

        event() {
          [ -f "$GITHUB_EVENT_PATH" ] || return 0
          node -p "JSON.parse(fs.readFileSync(0, 'utf8')).$1 ?? ''" < "$GITHUB_EVENT_PATH"
        }
        wanted=${BASE:-${GITHUB_BASE_REF:-$(event 'merge_group?.base_sha')}}
        [ -n "$wanted" ] || exit 0

        fail() { echo "::error::$1"; exit 2; }
        use() { echo "commit=$(git rev-parse --verify --end-of-options "$1^{commit}")" >> "$GITHUB_OUTPUT"; exit 0; }
        is_related() { git merge-base --end-of-options "$1" HEAD > /dev/null 2>&1; }
        is_shallow() { [ "$(git rev-parse --is-shallow-repository)" = true ]; }
        fetch() { git fetch --quiet --no-tags --no-recurse-submodules ${2:+"$2"} -- origin "$1"; }

        head=$(git rev-parse --verify HEAD) || fail 'git cannot read the checkout. The lines above say why.'
        # The commit itself names its parents, even where the clone lacks them.
        read -r target merged _ <<< "$(git cat-file commit HEAD | sed -n '1,/^author /s/^parent //p' | xargs)"
        proposed=$(event 'pull_request?.head?.sha')

        if [ "$GITHUB_EVENT_NAME" = pull_request_target ] && [ "${merged:-none}" != "$proposed" ] &&
          ! git merge-base --is-ancestor "$proposed" HEAD 2> /dev/null; then
          fail 'Under pull_request_target the checkout does not hold the pull request, so nothing would be checked. Run this workflow on pull_request.'
        fi

        # A pull request is checked out merged into its base. Any of its commit messages may hold a waiver.
        if [ -z "$BASE" ] && [ -n "$merged" ] && [ "$merged" = "$proposed" ]; then
          commits=$(event 'pull_request?.commits')
          held=$(git rev-list --count "$target..HEAD" 2> /dev/null || echo 0)
          if is_shallow && [ "$held" -le "${commits:-1}" ]; then
            fetch "$head" "--depth=$((${commits:-1} + 1))" ||
              echo '::warning::Cannot fetch the commits of the pull request, so a waiver in their messages may be missed.'
          fi
          ! is_related "$target" || use "$target"
        fi

        name=${wanted#origin/}
        for ref in "refs/remotes/origin/$name" "$wanted"; do
          ! is_related "$ref" || use "$ref"
        done
        # Both sides lack history. Fetch no more of it than it takes.
        for depth in --depth=50 --depth=200 --depth=1000 --unshallow; do
          # A commit that an earlier step made is not on the remote.
          ! is_shallow || fetch "$head" "$depth" 2> /dev/null || true
          ! is_related "$wanted" || use "$wanted"
          is_shallow || depth=
          fetch "$name" "$depth" || break
          ! is_related FETCH_HEAD || use FETCH_HEAD
        done
        fail 'Found no history in common with the base. Check its name, or check out with fetch-depth: 0.'

    - name: Lint
      id: lint
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BASE_COMMIT: ${{ steps.base.outputs.commit }}
        PATHS: ${{ inputs.paths }}
        ONLY_NEW: ${{ inputs.only-new }}
        MAX_WARNINGS: ${{ inputs.max-warnings }}
        FAIL_ON_ROUTING: ${{ inputs.fail-on-routing }}
        ALLOW_EMPTY: ${{ inputs.allow-empty }}
        PROFILE: ${{ inputs.profile }}
        CONFIG: ${{ inputs.config }}
        PLUGINS: ${{ inputs.plugins }}
        SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        slot=${GIT_CONFIG_COUNT:-0}
        export "GIT_CONFIG_KEY_$slot=safe.directory" "GIT_CONFIG_VALUE_$slot=*" GIT_CONFIG_COUNT=$((slot + 1))

        paths=()
        gone=
        while read -r line; do
          [ -n "$line" ] || continue
          # git keeps no empty folder, so the last skill takes its root along.
          if [ "$ALLOW_EMPTY" = true ] && [ ! -e "$line" ]; then gone=true; else paths+=("$line"); fi
        done <<< "$PATHS"
        [ -z "$gone" ] || echo '::notice::Some of the given paths do not exist, and were left out.'
        options=(--no-plugins)
        [ "$PLUGINS" != true ] || options=(--plugins)
        [ "$ALLOW_EMPTY" != true ] || options+=(--allow-empty)
        base=${BASE_COMMIT:+--base=$BASE_COMMIT}
        since=$base
        [ "$ONLY_NEW" = true ] || since=

        skills() {
          node "$GITHUB_ACTION_PATH/bin/skills.js" "$@" \
            ${PROFILE:+"--profile=$PROFILE"} ${CONFIG:+"--config=$CONFIG"} -- "${paths[@]}"
        }
        # Findings exit with 1, and must not keep the other reports from being written.
        report() { skills lint "${options[@]}" "$@" || [ $? = 1 ] || exit 2; }
        # A summary may hold 1 MiB: half for the findings, and a quarter each for the changes and the cost.
        summarise() {
          if skills "$1" ${base:+"$base"} --format=markdown > "$RUNNER_TEMP/skills-$1.md"; then
            { head -c 240000 "$RUNNER_TEMP/skills-$1.md"; echo; } >> "$GITHUB_STEP_SUMMARY"
          elif ! grep -qx skills=0 "$GITHUB_OUTPUT"; then
            echo "::warning::The summary lacks the report of skills $1. The line above says why."
          fi
        }

        if [ -n "$gone" ] && [ ${#paths[@]} = 0 ]; then
          printf '%s=0\n' errors warnings skills >> "$GITHUB_OUTPUT"
          [ -z "$base" ] || summarise diff
          exit 0
        fi

        report ${since:+"$since"} --format=json --output="$RUNNER_TEMP/skills-lint.json"
        node -e '
          const { summary } = JSON.parse(fs.readFileSync(0, "utf8"));
          for (const name of ["errors", "warnings", "skills"]) console.log(name + "=" + summary[name]);
        ' < "$RUNNER_TEMP/skills-lint.json" >> "$GITHUB_OUTPUT"

        # Code scanning takes a finding that is left out for one that was fixed.
        [ -z "$SARIF_FILE" ] || report --format=sarif --output="$SARIF_FILE"

        [ -z "$base" ] || summarise diff
        { report ${since:+"$since"} --format=markdown; echo; } >> "$GITHUB_STEP_SUMMARY"
        summarise cost

        status=0
        if [ "$FAIL_ON_ROUTING" = true ] && [ -n "$base" ] && ! grep -qx skills=0 "$GITHUB_OUTPUT"; then
          skills test "$base" || status=$?
          [ "$status" != 1 ] || echo "::error::A skill's sample requests fare clearly worse than at the base. The job summary lists them."
        fi
        skills lint "${options[@]}" ${since:+"$since"} --format=github ${MAX_WARNINGS:+"--max-warnings=$MAX_WARNINGS"}
        exit "$status"
