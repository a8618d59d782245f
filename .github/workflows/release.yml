name: Release
on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions: {}

jobs:
  # The build runs other people's packages, so it has a job with no write access.
  prove:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-node@8fccf151e3ba8038c300f83b40c8fd1e94f9c5ce # v7.2.0
        with:
          node-version: 26
          package-manager-cache: false
      - name: The tag is the package's version
        run: |
          version=$(node -p 'require("./package.json").version')
          if [ "$GITHUB_REF_NAME" != "v$version" ]; then
            echo "::error::The tag is $GITHUB_REF_NAME, but package.json says $version. Correct one, and tag again."
            exit 1
          fi
      - name: dist/ and schemas/ are built from this source
        run: |
          npm run --silent bundle
          if git status --porcelain -- dist schemas | grep .; then
            echo "::error::dist/ or schemas/ does not match the source. Commit the result of 'npm run bundle', and tag again."
            exit 1
          fi

  publish:
    needs: prove
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write # to create the release and move the major tag
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          fetch-depth: 0 # for the other tags
          persist-credentials: false
      - name: Create the release, with the package's tarball
        run: |
          notes=$RUNNER_TEMP/notes.md
          awk -v version="${GITHUB_REF_NAME#v}" '/^## / { inside = ($2 == version); next } inside' CHANGELOG.md > "$notes"
          if ! grep -q . "$notes"; then
            echo "::error::CHANGELOG.md has no section for $GITHUB_REF_NAME. Write one, and tag again."
            exit 1
          fi
          tarball=$(npm pack --silent --ignore-scripts)
          gh release create "$GITHUB_REF_NAME" "$tarball" --verify-tag --notes-file "$notes"
      - name: Move the major tag, unless a later version has it
        run: |
          major=${GITHUB_REF_NAME%%.*}
          latest=$(git tag --list "$major.*" --sort=version:refname | grep -E '^v[0-9.]+$' | tail -n 1)
          [ "$latest" = "$GITHUB_REF_NAME" ] || exit 0
          commit=$(git rev-parse HEAD)
          if git show-ref --quiet --verify "refs/tags/$major"; then
            gh api --method PATCH "repos/$GITHUB_REPOSITORY/git/refs/tags/$major" -f sha="$commit" -F force=true
          else
            gh api --method POST "repos/$GITHUB_REPOSITORY/git/refs" -f ref="refs/tags/$major" -f sha="$commit"
          fi
