#!/bin/sh
# The set-up script on mock machines. PATH holds only the mocks and a few plain tools, so nothing is installed.
. tests/support/harness.sh
machine=$work/machine

mock() {
    printf '#!/bin/sh\n%s\n' "$2" >"$machine/bin/$1"
    chmod +x "$machine/bin/$1"
}

# A Debian machine, seen by root, with the given packages: each is a file in $MACHINE/packages.
# shellcheck disable=SC2016
new_machine() {
    rm -rf "$machine"
    mkdir -p "$machine/bin" "$machine/packages" "$machine/vendors"
    for tool in sh cat chmod dirname env grep ls mktemp rm touch; do
        ln -s "$(command -v $tool)" "$machine/bin/$tool"
    done
    for package; do touch "$machine/packages/$package"; done
    mock id 'echo 0'
    mock dpkg-query 'for last; do :; done; [ -e "$MACHINE/packages/$last" ] && echo "install ok installed"'
    mock apt-get 'echo "apt-get $*" >>"$MACHINE/calls"
        [ "$1" = update ] || for word; do touch "$MACHINE/packages/$word"; done'
    mock cc '[ -e "$MACHINE/packages/gcc" ] || exit 127
        ! grep -q CL/cl.h "$1" || [ -e "$MACHINE/packages/ocl-icd-opencl-dev" ] || { echo no cl.h; exit 1; }
        echo "#!/bin/sh
        [ -e $MACHINE/packages/gpu-driver ] || [ -e $MACHINE/packages/pocl-opencl-icd -a ! -e $MACHINE/broken ]" >"$3"
        chmod +x "$3"'
}

# ends_with STATUS [VARIABLE=VALUE...] runs the script.
ends_with() {
    status=$1
    shift
    env -i PATH="$machine/bin" MACHINE="$machine" OCL_ICD_VENDORS="$machine/vendors" "$@" \
        sh tools/setup.sh >"$machine/output" 2>&1
    set -- $?
    cat "$machine/output"
    [ "$1" -eq "$status" ]
}

says() { grep -q -- "$1" "$machine/output"; }
installed() { [ "$(sed -n 's/.*install.*Timeout=[0-9]* //p' "$machine/calls" | xargs)" = "$*" ]; }
installed_nothing() { [ ! -e "$machine/calls" ]; }

everything='gcc libc6-dev opencl-c-headers ocl-icd-opencl-dev pocl-opencl-icd'

ready() {
    new_machine gcc ocl-icd-opencl-dev gpu-driver
    ends_with 0 && installed_nothing && [ ! -s "$machine/output" ]
}

bare() {
    new_machine
    ends_with 0 && says "^    apt-get update.* $everything\$" && installed "$everything"
}

only_shown() {
    new_machine
    ends_with 1 NO_INSTALL=1 && says "apt-get install.* $everything\$" && installed_nothing
}

vendor_driver() {
    new_machine gcc gpu-driver
    touch "$machine/vendors/gpu.icd"
    ends_with 0 && installed opencl-c-headers ocl-icd-opencl-dev
}

driver_without_device() {
    new_machine gcc ocl-icd-opencl-dev
    touch "$machine/vendors/gpu.icd"
    ends_with 0 && installed pocl-opencl-icd
}

loader_looks_elsewhere() {
    new_machine gcc ocl-icd-opencl-dev pocl-opencl-icd
    touch "$machine/broken"
    ends_with 1 && says "OCL_ICD_VENDORS, which is $machine/vendors" && installed_nothing
}

# shellcheck disable=SC2016
ordinary_user() {
    new_machine gcc ocl-icd-opencl-dev
    mock id 'echo 1000'
    ends_with 1 && says 'no sudo' && installed_nothing || return 1
    mock sudo 'touch "$MACHINE/used_sudo"; "$@"'
    ends_with 0 && says 'sudo apt-get install' && installed pocl-opencl-icd && [ -e "$machine/used_sudo" ]
}

failed_installation() {
    new_machine
    mock apt-get 'echo "E: no network"; exit 100'
    ends_with 100 && says 'no network'
}

other_system() {
    new_machine gcc
    rm "$machine/bin/apt-get" "$machine/bin/dpkg-query"
    ends_with 1 && says "Missing: OpenCL's headers" && says 'Fedora.*ocl-icd-devel'
}

for scenario in ready bare only_shown vendor_driver driver_without_device loader_looks_elsewhere \
    ordinary_user failed_installation other_system; do
    check $scenario $scenario
done
finish
