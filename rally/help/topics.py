"""Which part of the manual each page links to, by the name of its URL."""

_PAGES = {
    # The first page and the way in are everyone's, so these begin at the contents.
    "index.md": "rallies join",
    "install.md#the-first-start": "first_run",
    "install.md#a-forgotten-password": "login accounts change_password reset_password",
    # The owner
    "hosting.md#this-computer": "this_computer stop_server",
    "hosting.md#the-port": "settle_port",
    "hosting-hotspot.md": "let_phones_in shut_phones_out try_phone",
    "hosting-hotspot.md#the-address": "choose_address",
    "hosting-tunnel.md": "public_address drop_public_address",
    "backups.md#restore": "restore_backup first_restore",
    "backups.md#snapshots": "snapshots",
    # Players
    "player.md": "front_page rules",
    "player.md#registering": "register registered",
    "player.md#your-ticket": "ticket find_ticket",
    "player.md#on-the-road": "route large_map scan_stop",
    "player.md#at-the-finish": "results",
    "player.md#at-the-casino-table": "casino_join casino_help",
    # The desk
    "organizer.md#sign-in": "sign_in cars car desk_pass",
    "signing.md": "sign take_back_signature",
    "signing.md#on-your-own-phone": "sign_by_phone",
    "registration.md#mending-an-entry": """car_details add_passenger let_play withdraw change_hands
        change_member split_player join_driver stop_playing remove_passenger renumber_car undo_check_in""",
    "money.md#items": "items edit_item pay_raffle sell cancel_sale change_sizes",
    "money.md#waivers-refunds-and-overpayments": "pay waive refund",
    # Organizers
    "organizer.md": "home",
    "organizer.md#before-the-day": """new_rally set_up details team new_pass show_pass invite remove_member
        pass_plays_as member_plays_as""",
    "organizer.md#on-the-road": "leaderboard checkpoints paper_grid upload_sheet handover",
    "organizer.md#held-cards": "review player move_visit mend_draw strike_draw log",
    "organizer.md#the-finish": "finish_desk sell_extra_card ready tie_break result",
    "house-rules.md#rules": "house_rules",
    "house-rules.md#prizes": "prizes edit_prize",
    "house-rules.md#door-prizes-and-awards": "lots lot_from_a_hat give_award undo_lot",
    "house-rules.md#a-checkpoint-without-a-monitor": "checkpoint_details",
    "money.md": "money",
    "money.md#prices": "prices change_early",
    "money.md#paid-ahead": "paid_ahead",
    "flyer.md": "edit_flyer",
    "route.md": "edit_route",
    "route.md#marking-the-checkpoints": "place_stops",
    "route.md#pictures": "edit_logo",
    "registration.md#registration-from-a-phone": "registration",
    "registration.md#importing-a-roster": "import_roster",
    "printing.md": "printing print_sheet",
    "after-the-day.md": "records",
    "after-the-day.md#the-treasurers-report": "treasurer",
    "after-the-day.md#exports": "newsletter",
    "after-the-day.md#copying-a-rally-for-next-year": "copy_rally",
    "after-the-day.md#erasing-personal-details": "erase_details",
    "after-the-day.md#trials-archiving-and-deleting": "put_away delete_rally",
    "casino.md#running-a-table": "casino_tables casino_croupier casino_seat_details casino_confirm_void",
}
TOPICS = {name: topic for topic, names in _PAGES.items() for name in names.split()}
