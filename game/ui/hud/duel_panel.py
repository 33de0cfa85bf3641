"""What a duel adds around the bowl: both players' names and scores, and whose turn it is."""

from game.ui.dom import DomCommandBuffer
from game.ui.mode_presentation import TurnStatus


def render_duel_panel(dom: DomCommandBuffer, status: TurnStatus | None, is_over: bool) -> None:
    dom.set_attribute("app", "data-duel", status is not None)
    dom.set_attribute("app", "data-waiting", status is not None and status.is_computer_turn)
    dom.set_text("turn", "" if status is None or is_over else status.description)
    if status is None:
        return
    dom.set_attribute("turn", "data-player", str(status.player_index))
    for index, (name, score) in enumerate(zip(status.player_names, status.scores, strict=True)):
        dom.set_text(f"player-{index}-name", name)
        dom.set_text(f"player-{index}-score", score)
        dom.set_attribute(
            f"player-{index}", "aria-current", index == status.player_index and not is_over and "true"
        )
