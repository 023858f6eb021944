"""Learn rules from a table."""

from roughsrm.cli import options, output
from roughsrm.display.reports import as_comments
from roughsrm.display.rules import show_rules
from roughsrm.display.terminal import note, progress_bar
from roughsrm.language.printer import dump, dumps
from roughsrm.learn import learn
from roughsrm.settings import settings_for
from roughsrm.working import summaries
from roughsrm.working.search import fit_steps

EXAMPLE = "fit iris -o iris.rules\nfit flu --method lem2 --steps"


def configure(parser: options.Parser) -> None:
    options.add_table(parser)
    parser.add_argument("-o", "--output", metavar="RULES", help="save the rule file here")
    options.add_report_options(parser)
    options.add_learning_options(parser)
    options.add_column_options(parser)


def run(args: options.Args) -> None:
    [settings] = settings_for([args.method or "nested"], options.learning(args))
    output.check_target(args.output, args.table)
    table = options.training_table(args)
    note(*summaries.what_was_read(table))
    with progress_bar("Fitting") as progress:
        learned = learn(table, settings, progress, keep_working=args.steps)
    if args.output:
        dump(learned.model, args.output)

    steps = fit_steps(learned) if args.steps else []
    if args.markdown:
        output.print_report([*steps, *summaries.rule_list(learned.model)], markdown=True)
    elif output.is_terminal():
        output.print_text("\n")
        if steps:
            output.print_report(steps)
            output.print_text("\n")
        show_rules(learned.model)
        note("", summaries.policy(learned.model))
    else:
        output.print_text(as_comments(steps) + dumps(learned.model))
    note(*learned.notes, *summaries.what_was_fitted(learned))
    if args.output or output.is_terminal():
        note(f"Saved {args.output}." if args.output else "To save the rules, add -o FILE.")
