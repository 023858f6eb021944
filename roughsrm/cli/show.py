"""Show a rule file."""

from roughsrm.cli import options, output
from roughsrm.display.rules import show_rules
from roughsrm.language.parser import load
from roughsrm.report import Paragraph
from roughsrm.working import summaries

EXAMPLE = "show picnic"


def configure(parser: options.Parser) -> None:
    options.add_rules(parser)
    options.add_markdown(parser)


def run(args: options.Args) -> None:
    model = load(args.rules)
    if args.markdown:
        output.print_report(summaries.rule_list(model), markdown=True)
    else:
        show_rules(model)
        output.print_report([Paragraph(""), Paragraph(summaries.policy(model))])
