"""The medal that a daily has earned, and the score for the next one."""

from game.ui.activities.base import Activity
from game.ui.dom import DomCommandBuffer
from game.ui.result_text import get_medal_name


def render_daily_panel(dom: DomCommandBuffer, activity: Activity) -> None:
    game, rules = activity.game, activity.game.rules
    dom.set_attribute("app", "data-medals", activity.can_win_medal)
    dom.set_visible("race-computer", is_visible=activity.can_race_computer)
    if rules.medal_scores:
        dom.render_component(_render_next_medal, rules.medal_scores, rules.get_medal(game.score))


def _render_next_medal(dom: DomCommandBuffer, medal_scores: tuple[int, ...], earned_medal: int) -> None:
    next_medal = min(earned_medal + 1, len(medal_scores))
    dom.set_attribute("score-box", "data-won", str(earned_medal))
    dom.set_attribute("aim-medal", "data-medal", str(next_medal))
    dom.set_aria_label("aim-medal", get_medal_name(next_medal))
    dom.set_text(
        "aim-score",
        get_medal_name(earned_medal) if earned_medal == next_medal else medal_scores[earned_medal],
    )
