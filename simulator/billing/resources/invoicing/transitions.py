"""Carrying out a subscription schedule: its subscription takes on each phase in turn."""

from copy import deepcopy

from simulator.billing.objects import Object
from simulator.billing.resources.invoicing import (
    changes,
    cycles,
    discounts,
    phases,
    platforms,
    standing,
    starts,
    terms,
    usage,
)
from simulator.billing.resources.invoicing.pricing import interval_of
from simulator.billing.resources.invoicing.standing import items_of
from simulator.billing.store import Store

KIND = "subscription_schedule"


def current_phase(schedule: Object, moment: int) -> Object | None:
    found = (one for one in schedule["phases"] if one["start_date"] <= moment < one["end_date"])
    return next(found, None)


def follow(
    store: Store, schedule: Object, proration: str | None = None, was: Object | None = None
) -> None:
    """Bring the subscription in line with the present phase, and bill what that makes due.

    After an edit, `was` is that phase as it stood and `proration` is how to prorate the difference.
    """
    starts_now = schedule["status"] == "not_started"
    if invoice := move_on(store, schedule, proration, was):
        subscription = store.load("subscription", schedule["subscription"])
        if starts_now:
            cycles.collect_later(store, subscription, invoice)
        else:
            cycles.collect(store, subscription, invoice, None)


def move_on(
    store: Store, schedule: Object, proration: str | None = None, was: Object | None = None
) -> Object | None:
    """Bring a schedule and its subscription in line with the present phase.

    Unlike `follow`, it bills nothing: it returns the unstored draft of any invoice that is due.
    """
    invoice = None
    if phase := current_phase(schedule, store.now):
        if schedule["subscription"]:
            invoice = _enter(store, schedule, phase, proration, was)
        else:
            invoice = _start(store, schedule, phase)
        if schedule["status"] == "canceled":  # a trial ended with no payment method
            return None
        dates = {name: phase[name] for name in ("end_date", "start_date")}
        schedule.update(status="active", current_phase=dates, _due_at=phase["end_date"])
    elif store.now < schedule["phases"][0]["start_date"]:
        schedule["_due_at"] = schedule["phases"][0]["start_date"]
    elif schedule["end_behavior"] == "cancel":
        standing.close_schedule(store, schedule, "completed")
        subscription = store.load("subscription", schedule["subscription"])
        subscription["cancel_at"] = store.now
        cycles.end(store, subscription, invoice_now=True)
    else:
        release(store, schedule, keeps_cancellation=False)
    return invoice


def wake(store: Store, schedule: Object) -> None:
    follow(store, schedule)
    store.save(schedule, f"{KIND}.updated")


def release(store: Store, schedule: Object, *, keeps_cancellation: bool) -> None:
    if id := schedule["subscription"]:
        subscription = store.load("subscription", id)
        subscription["schedule"] = None
        if subscription["cancel_at"] and not keeps_cancellation:
            changes.update(store, subscription, {"cancel_at": None})
        standing.save(store, subscription)
    schedule.update(released_subscription=id, subscription=None)
    standing.close_schedule(store, schedule, "released")


def rehearse(store: Store, schedule: Object) -> None:
    """Try each phase to come as a new subscription, so that a fault shows now and not then."""
    for phase in schedule["phases"]:
        if phase["end_date"] > store.now:
            with store.rehearsal():
                store.now = max(store.now, phase["start_date"])
                starts.start(store, _as_new(store, schedule, phase))


def _as_new(store: Store, schedule: Object, phase: Object) -> Object:
    params = _params(store, schedule, phase, None, None) | {
        "billing_mode": schedule["billing_mode"],
        "currency": phase["currency"],
        "customer": schedule["customer"],
    }
    if phase["start_date"] < store.now:
        params["backdate_start_date"] = phase["start_date"]
    return params


def _start(store: Store, schedule: Object, phase: Object) -> Object | None:
    subscription, invoice = starts.start(store, _as_new(store, schedule, phase))
    subscription["schedule"], schedule["subscription"] = schedule["id"], subscription["id"]
    standing.save(store, subscription)
    cycles.give_trial_notice(store, subscription)
    return invoice


def _enter(
    store: Store, schedule: Object, phase: Object, proration: str | None, was: Object | None
) -> Object | None:
    subscription = store.load("subscription", schedule["subscription"])
    if subscription["_parked"]:
        cycles.abandon_latest_invoice(store, subscription)
    params, invoice = _params(store, schedule, phase, subscription, was), None
    params["proration_behavior"] = proration or phase["proration_behavior"]
    anchor = phase["billing_cycle_anchor"] or schedule["default_settings"]["billing_cycle_anchor"]
    resets = anchor == "phase_start" and not was and "trial_end" not in params
    is_over = all(item["current_period_end"] == store.now for item in items_of(subscription))
    if subscription["status"] == "paused":
        params.pop("trial_end", None)
    elif is_over and "trial_end" not in params:
        _change_before_renewal(store, subscription, params, resets=resets)
        params = {}
    elif subscription["status"] == "trialing":
        params.setdefault("trial_end", "now")
    elif resets:
        params["billing_cycle_anchor"] = {"type": "now"}
    if params:
        invoice = changes.Change(store, subscription, params, "items[{index}][{field}]").apply()
    standing.save(store, subscription)
    cycles.give_trial_notice(store, subscription)
    return invoice


def _change_before_renewal(
    store: Store, subscription: Object, params: Object, *, resets: bool
) -> None:
    """Apply a phase's terms without proration.

    At the very end of a period nothing is left to prorate: the renewal bills the new items.
    """
    before = deepcopy(subscription)
    terms.apply_settings(store, subscription, params)
    terms.apply_discounts(store, subscription, params)
    terms.apply_items(store, subscription, params["items"], "items[{index}][{field}]")
    terms.apply_cancellation(store, subscription, params)
    terms.add_invoice_items(store, subscription, params)
    usage.settle_changed(store, subscription, before)
    old, new = (
        {interval_of(item["price"]) for item in items_of(one)} for one in (before, subscription)
    )
    if resets or old != new:
        subscription["billing_cycle_anchor"] = store.now


def _params(
    store: Store, schedule: Object, phase: Object, subscription: Object | None, was: Object | None
) -> Object:
    """The phase as the parameters of a new subscription, or of an update."""
    defaults = schedule["default_settings"]
    params = {
        name: value
        for name in phases.INHERITED
        if (value := defaults[name] if phase[name] is None else phase[name]) is not None
    }
    # A split that only an earlier phase had ends with it.
    params = dict.fromkeys(platforms.ON_SUBSCRIPTIONS) | params
    method = params.get("default_payment_method")
    if method and not store.load("payment_method", method)["customer"]:
        del params["default_payment_method"]
    settings = {**_given(defaults["invoice_settings"]), **_given(phase["invoice_settings"] or {})}
    days = settings.pop("days_until_due", None)
    if days is not None and params["collection_method"] == "send_invoice":
        params["days_until_due"] = days
    params |= {
        "default_tax_rates": [rate["id"] for rate in phase["default_tax_rates"]],
        "invoice_settings": settings,
        "items": _items(store, phase, items_of(subscription) if subscription else [], was),
        "metadata": phase["metadata"],
        "proration_behavior": phase["proration_behavior"],
        "_agreed": True,
    }
    if not was or was["discounts"] != phase["discounts"]:
        params["discounts"] = _discounts(store, phase, subscription)
    billed = was["add_invoice_items"] if was else []
    extras = [extra for extra in phase["add_invoice_items"] if extra not in billed]
    params["add_invoice_items"] = [_entry(store, extra, None) for extra in extras]
    if (phase["trial_end"] or 0) > store.now:
        params["trial_end"] = phase["trial_end"]
    is_last = phase is schedule["phases"][-1] and schedule["end_behavior"] == "cancel"
    if is_last or (subscription and subscription["cancel_at"]):
        params["cancel_at"] = phase["end_date"] if is_last else None
    return params


def _given(fields: Object) -> Object:
    return {name: value for name, value in fields.items() if value is not None}


def _items(store: Store, phase: Object, existing: list[Object], was: Object | None) -> list[Object]:
    """An item goes on if its price does."""
    by_price = {item["price"]["id"]: item for item in existing}
    earlier = {item["price"]: item["discounts"] for item in (was["items"] if was else ())}
    entries = []
    for wanted in phase["items"]:
        item = by_price.pop(wanted["price"], None)
        entries.append(_entry(store, wanted, item) | ({"id": item["id"]} if item else {}))
        if item and earlier.get(wanted["price"]) == wanted["discounts"]:
            del entries[-1]["discounts"]
    return entries + [{"id": item["id"], "deleted": True} for item in by_price.values()]


def _entry(store: Store, wanted: Object, item: Object | None) -> Object:
    return _given(
        {name: wanted.get(name) for name in ("discountable", "metadata", "price", "quantity")}
    ) | {
        "discounts": _discounts(store, wanted, item),
        "tax_rates": [rate["id"] for rate in wanted["tax_rates"]],
        "_agreed": True,
    }


def _discounts(store: Store, wanted: Object, holder: Object | None) -> list[Object]:
    """What is already held goes on, and what can no longer be redeemed is left out."""
    held = discounts.held_by(store, holder) if holder else []
    entries = []
    for entry in map(_given, wanted["discounts"]):
        coupon, code = entry.get("coupon"), entry.get("promotion_code")
        same = [
            one
            for one in held
            if one["source"]["coupon"] == coupon or (code and one["promotion_code"] == code)
        ]
        if same:
            entries.append({"discount": same[0]["id"]})
        elif _is_usable(store, entry):
            entries.append(entry)
    return entries


def _is_usable(store: Store, entry: Object) -> bool:
    if "coupon" in entry:
        return bool(store.load("coupon", entry["coupon"])["valid"])
    if "promotion_code" in entry:
        return bool(store.load("promotion_code", entry["promotion_code"])["active"])
    end = store.load("discount", entry["discount"])["end"]
    return end is None or end > store.now
