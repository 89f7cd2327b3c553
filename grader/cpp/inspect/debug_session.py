# gdb runs this for `fenkit debug`. fenkit_session.json says what to stop in, and what to show.
import glob
import json
import os
import re

import gdb

with open("fenkit_session.json", encoding="utf-8") as file:
    session = json.load(file)


def quietly(command):
    return gdb.execute(command, to_string=True)


def is_the_students(frame):
    table = frame.find_sal().symtab
    return table is not None and os.path.normpath(table.filename) in session["files"]


def is_running():
    return gdb.selected_inferior().pid != 0


def show_the_sanitizers_finding():
    for name in glob.glob("sanitizer.*"):
        with open(name, encoding="utf-8", errors="replace") as report:
            finding = re.search(r"AddressSanitizer: [\w-]+|runtime error: .*", report.read())
        os.remove(name)
        if finding and finding.group() != "AddressSanitizer: ABRT":
            print("It crashed: " + finding.group())


def show_the_students_frame(event):
    """A crash or Ctrl-C stops deep in a library, and a `throw` leaves the student's code."""
    show_the_sanitizers_finding()
    frame = gdb.newest_frame()
    if is_the_students(frame):
        return
    while frame is not None and not is_the_students(frame):
        frame = frame.older()
    if frame is None:
        print("Your code has returned or thrown. `continue` goes on, and `run` starts again.")
        return
    frame.select()
    if isinstance(event, gdb.SignalEvent):
        print("Your code got there from this line:")
        gdb.execute("frame")


def run_until(functions):
    for function in functions:
        try:
            quietly("break -qualified " + function)
        except gdb.error:
            pass  # The student has no function of that name.
    quietly("run")


for setting in ("confirm off", "pagination off", "breakpoint pending off", "print address off",
                "print thread-events off", "print frame-arguments none", "print static-members off",
                "print inferior-events off", "disable-randomization off"):
    quietly("set " + setting)
for depth in range(1, 9):
    quietly("skip -gfile /usr" + "/*" * depth)
for given in session["skipped"]:
    quietly("skip file " + given)
if session["reads_input"]:
    quietly("set args %s < fenkit_input" % gdb.parameter("args"))
gdb.events.stop.connect(show_the_students_frame)

run_until(session["functions"])
if not is_running():
    print("This case never gets as far as that step's function, so it starts again, further up.")
    run_until(session["other_functions"])
print(session["failure"])
if is_running():
    gdb.execute("frame")
print(session["help"])
