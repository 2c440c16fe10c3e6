"""A bot of your own. From this folder: hfv battle duel --bot Red=charger:Charger"""

from math import atan2, degrees, dist

from hfv import Order, View, order_odds


class Charger:
    """Fires if it can, and otherwise heads for the nearest enemy without hitting anything."""

    def choose(self, view: View) -> Order:
        me = view.acting
        enemies = [u for u in view.units if u.side not in ("", me.side) and not u.out_of_fight]
        enemy = min(enemies, key=lambda unit: dist((unit.x, unit.y), (me.x, me.y)))
        wanted = degrees(atan2(enemy.x - me.x, me.y - enemy.y)) - me.heading

        def merit(order: Order) -> tuple[bool, int, int]:
            fires = order.action == "shoot" and order.target == enemy.id and not order.aim
            off_course = abs((wanted - order.degrees + 180) % 360 - 180)
            faster = order.action in ("accelerate", "move-off", "stand-up")
            return fires, -round(off_course / 30), order.mph if faster else -1

        ranked = sorted(view.legal_orders(), key=merit, reverse=True)
        return next((each for each in ranked if not order_odds(view, each).collides), ranked[0])
