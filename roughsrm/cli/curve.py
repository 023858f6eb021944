"""Draw the trade-off between fit and the number of rules."""

from roughsrm import plots
from roughsrm.cli import options, output
from roughsrm.cli.workers import workers
from roughsrm.curves import curve
from roughsrm.display.terminal import note, progress_bar

EXAMPLE = "curve wine\ncurve wine --method genetic --plot wine.png"


def configure(parser: options.Parser) -> None:
    options.add_table(parser)
    parser.add_argument("--plot", metavar="FILE", help="also save it as a .png or .svg picture")
    options.add_markdown(parser)
    options.add_fold_options(parser, 5)
    options.add_learning_options(parser)
    options.add_column_options(parser)


def run(args: options.Args) -> None:
    if args.plot:
        output.check_target(args.plot, args.table)
        plots.check_can_plot(args.plot)
    table = options.training_table(args)
    with workers(args.jobs) as executor, progress_bar("Fitting") as progress:
        found = curve(
            table,
            args.method or "nested",
            folds=args.folds,
            executor=executor,
            progress=progress,
            **options.learning(args),
        )
    if args.plot:
        plots.save_figure(plots.plot_curve(found), args.plot)
        note(f"Saved {args.plot}.")
    output.print_report(found.report(), args.markdown)
