# A step of .ci/run: a program built against the release must work with today's library.

released_commit=c4d8699b0c7f2a3372841d9900917d1205f63495

# describe_abi SOURCE FOLDER: builds the library in FOLDER, and describes it in FOLDER/abi.xml.
describe_abi() {
    if [[ ! -f $2/build.ninja ]]; then
        meson setup --auto-features=disabled -Dtests=false --buildtype=debug "$2" "$1" >/dev/null
    fi
    meson compile -C "$2" filterscope:shared_library
    abidw --out-file "$2/abi.xml" "$2/libfilterscope.so"
}

# constants_in SOURCE: lists the numbers that the public headers define, which abidiff cannot see.
constants_in() {
    cc -E -dM -I "$1/src/include" "$1/src/include/filterscope/filterscope.h" |
        grep -E '^#define FSC_\w+ \(?-?[0-9]' | sort
}

step_abi() {
    local source=build-abi/released-source
    if [[ ! -f $source/meson.build ]]; then
        mkdir -p "$source"
        git archive "$released_commit" | tar -x -C "$source"
    fi
    describe_abi "$source" build-abi/released
    describe_abi . build-abi/current
    .ci/compare-abi build-abi/released/abi.xml build-abi/current/abi.xml
    constants_in "$source" >build-abi/released/constants
    if constants_in . | comm -23 build-abi/released/constants - | grep .; then
        fail "these constants of the release have changed or gone"
    fi
}
