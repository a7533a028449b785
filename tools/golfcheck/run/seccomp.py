"""The seccomp filter, which closes what Landlock leaves open.

It is assembled here because the bindings need libseccomp installed, and take 20 ms.
"""

import errno
import struct
from collections.abc import Iterable

# System calls by name, with their numbers on x86-64 and on ARM64.
Numbers = dict[str, tuple[int, int | None]]

FORBIDDEN: Numbers = {
    # Sockets, and the ring that could open them unseen.
    "socket": (41, 198),
    "connect": (42, 203),
    "bind": (49, 200),
    "listen": (50, 201),
    "io_uring_setup": (425, 425),
    # Other processes.
    "ptrace": (101, 117),
    "process_vm_readv": (310, 270),
    "process_vm_writev": (311, 271),
    "process_madvise": (440, 440),
    "process_mrelease": (448, 448),
    "kcmp": (312, 272),
    "pidfd_getfd": (438, 438),
    "perf_event_open": (298, 241),
    "migrate_pages": (256, 238),
    "move_pages": (279, 239),
    "ioprio_set": (251, 30),
    "get_robust_list": (274, 100),
    # Leaving the process group, by which everything is killed at the end.
    "setsid": (112, 157),
    "setpgid": (109, 154),
    # Changes to files that Landlock does not see.
    "chmod": (90, None),
    "fchmod": (91, 52),
    "fchmodat": (268, 53),
    "chown": (92, None),
    "fchown": (93, 55),
    "lchown": (94, None),
    "fchownat": (260, 54),
    "utime": (132, None),
    "utimes": (235, None),
    "futimesat": (261, None),
    "utimensat": (280, 88),
    "setxattr": (188, 5),
    "lsetxattr": (189, 6),
    "fsetxattr": (190, 7),
    "removexattr": (197, 14),
    "lremovexattr": (198, 15),
    "fremovexattr": (199, 16),
    "truncate": (76, 45),
    # Storage that no limit counts, or that outlives the process.
    "memfd_create": (319, 279),
    "memfd_secret": (447, 447),
    "shmget": (29, 194),
    "shmat": (30, 196),
    "shmctl": (31, 195),
    "semget": (64, 190),
    "semop": (65, 193),
    "semtimedop": (220, 192),
    "semctl": (66, 191),
    "msgget": (68, 186),
    "msgsnd": (69, 189),
    "msgrcv": (70, 188),
    "msgctl": (71, 187),
    "mq_open": (240, 180),
    "mq_unlink": (241, 181),
    "add_key": (248, 217),
    "request_key": (249, 218),
    "keyctl": (250, 219),
    # Namespaces, and watching or programming the kernel.
    "unshare": (272, 97),
    "setns": (308, 268),
    "mount": (165, 40),
    "umount2": (166, 39),
    "bpf": (321, 280),
    "userfaultfd": (323, 282),
    "syslog": (103, 116),
    "inotify_add_watch": (254, 27),
    "fanotify_init": (300, 262),
    "open_by_handle_at": (304, 265),
}

# Forbidden where Landlock cannot keep signals within the sandbox.
SIGNALS: Numbers = {
    "kill": (62, 129),
    "tkill": (200, 130),
    "tgkill": (234, 131),
    "rt_sigqueueinfo": (129, 138),
    "rt_tgsigqueueinfo": (297, 240),
    "pidfd_send_signal": (424, 424),
}

# Reported as missing, so that the C library falls back on calls that the filter can inspect.
HIDDEN: Numbers = {
    "clone3": (435, 435),
    "openat2": (437, 437),
    "fallocate": (285, 47),
}

# Allowed on the caller itself, which a first argument of 0 means.
OWN_PROCESS: Numbers = {
    "prlimit64": (302, 261),
    "sched_setaffinity": (203, 122),
    "sched_setparam": (142, 118),
    "sched_setscheduler": (144, 119),
    "sched_setattr": (314, 274),
}

# Each of these has a rule of its own.
INSPECTED: Numbers = {
    "clone": (56, 220),
    "fcntl": (72, 25),
    "ioctl": (16, 29),
    "open": (2, None),
    "openat": (257, 56),
    "prctl": (157, 167),
    "setpriority": (141, 140),
    "socketpair": (53, 199),
}

LAST_REVIEWED = 450  # later calls are reported as missing too

# The column in those tables, and the kernel's name for the calling convention.
ARCHITECTURES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}

# The operations of classic BPF.
_LOAD = 0x20
_AND = 0x54
_IF_EQUAL = 0x15
_IF_ABOVE = 0x25
_IF_ANY_BIT = 0x45
_RETURN = 0x06
# Offsets in what the filter is shown of a call.
_NUMBER = 0
_ARCHITECTURE = 4
_ARGUMENTS = 16
# What the filter can say.
_FAIL_WITH = 0x50000
ALLOW = 0x7FFF0000
DENY = _FAIL_WITH | errno.EPERM
ABSENT = _FAIL_WITH | errno.ENOSYS
_NO_TERMINAL = _FAIL_WITH | errno.ENOTTY

_NEW_NAMESPACES = 0x7E020000
_CLONE_PARENT = 0x8000
_O_TRUNC = 0o1000
_O_ACCMODE = 3
_SOCKET_TYPE = 0xF
# STREAM and SEQPACKET. A pair of datagram sockets could send to any other.
_CONNECTED_TYPES = (1, 5)
_SET_CHILD_SUBREAPER = 36
_SIGNALLING_FCNTLS = (8, 15, 1024)  # F_SETOWN, F_SETOWN_EX and F_SETLEASE
# TCGETS, TCGETS2, TIOCGWINSZ, TIOCGPGRP, FIONREAD, FIONBIO, FIONCLEX and FIOCLEX.
_HARMLESS_IOCTLS = (0x5401, 0x802C542A, 0x5413, 0x540F, 0x541B, 0x5421, 0x5450, 0x5451)

Code = list[tuple[int, int, int, int]]  # operation, steps if true, steps if false, operand


def build_filter(machine: str, *, forbid_signals: bool) -> bytes:
    """The filter as classic BPF."""
    column, architecture = ARCHITECTURES[machine]
    deny = _return(DENY)
    tables = [
        (FORBIDDEN, deny),
        (SIGNALS if forbid_signals else {}, deny),
        (HIDDEN, _return(ABSENT)),
        (OWN_PROCESS, _argument(0) + _one_of([0], ALLOW, DENY)),
    ]
    rules = [(numbers[column], rule) for table, rule in tables for numbers in table.values()]
    rules += [(INSPECTED[name][column], rule) for name, rule in _inspections().items()]

    code: Code = [(_LOAD, 0, 0, _ARCHITECTURE), (_IF_EQUAL, 1, 0, architecture), *_return(ABSENT)]
    code += [(_LOAD, 0, 0, _NUMBER), (_IF_ABOVE, 0, 1, LAST_REVIEWED), *_return(ABSENT)]
    for number, rule in rules:
        if number is not None:
            code += [(_IF_EQUAL, 0, len(rule), number), *rule]
    return b"".join(struct.pack("HBBI", *step) for step in code + _return(ALLOW))


def _inspections() -> dict[str, Code]:
    # Before its third version, Landlock lets a file that is opened for reading be truncated.
    no_truncation = [(_AND, 0, 0, _O_TRUNC | _O_ACCMODE), *_one_of([_O_TRUNC], DENY, ALLOW)]
    no_escape = [(_IF_ANY_BIT, 0, 1, _NEW_NAMESPACES | _CLONE_PARENT), *_return(DENY)]
    own = [(_IF_EQUAL, 1, 0, 0), *_return(DENY)]
    return {
        "clone": _argument(0) + no_escape + _return(ALLOW),
        "fcntl": _argument(1) + _one_of(_SIGNALLING_FCNTLS, DENY, ALLOW),
        "ioctl": _argument(1) + _one_of(_HARMLESS_IOCTLS, ALLOW, _NO_TERMINAL),
        "open": _argument(1) + no_truncation,
        "openat": _argument(2) + no_truncation,
        "prctl": _argument(0) + _one_of([_SET_CHILD_SUBREAPER], DENY, ALLOW),
        "setpriority": _argument(0) + own + _argument(1) + own + _return(ALLOW),
        "socketpair": [
            *_argument(1),
            (_AND, 0, 0, _SOCKET_TYPE),
            *_one_of(_CONNECTED_TYPES, ALLOW, DENY),
        ],
    }


def _return(action: int) -> Code:
    return [(_RETURN, 0, 0, action)]


def _argument(position: int) -> Code:
    """Load the low half of an argument, which is all that the kernel reads of those we inspect."""
    return [(_LOAD, 0, 0, _ARGUMENTS + 8 * position)]


def _one_of(values: Iterable[int], then: int, otherwise: int) -> Code:
    tests = [step for value in values for step in ((_IF_EQUAL, 0, 1, value), *_return(then))]
    return tests + _return(otherwise)
