"""What `audit` prints."""

from golfcheck.judge.audit.survey import Audit
from golfcheck.report.additions import case_line
from golfcheck.report.screen import PLAIN, Screen
from golfcheck.report.visible import plural, visible

_LISTED = 3  # survivors under each proposed case


def audit_text(audit: Audit, screen: Screen = PLAIN) -> str:
    wrong = len(audit.survivors)
    harmless = audit.mutants - audit.stopped - wrong
    lines = [
        f"{visible(audit.problem or 'the reference')}: {plural(audit.mutants, 'mutant')}. "
        f"{audit.stopped:,} fail the {plural(audit.written, 'written case')}, "
        f"{harmless:,} made no difference on the inputs tried, and {wrong:,} passed but are wrong."
    ]
    if audit.proposed:
        lines += ["", f"{plural(len(audit.proposed), 'more case')} would stop them all:"]
    for case in audit.proposed:
        stopped = [survivor for survivor in audit.survivors if survivor.case is case]
        lines.append(f"  {case_line(case)}")
        lines += [visible(f"      {s.file}:{s.change}") for s in stopped[:_LISTED]]
        if len(stopped) > _LISTED:
            lines.append(f"      and {len(stopped) - _LISTED:,} more")
    lines += [f"note: {visible(note)}" for note in audit.notes]
    return "\n".join(
        screen.paragraph(line, indent=len(line) - len(line.lstrip()) + 2) for line in lines
    )
