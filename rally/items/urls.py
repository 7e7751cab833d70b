from rally.items import desk_views, organizer_views
from rally.web.guards import desk_page, organizer_page
from rally.web.retired import following_the_car

for_the_desk = [
    desk_page("sell/", desk_views.sell),
    desk_page("sell/total/", desk_views.running_total),
    desk_page("sales/hand-over/", desk_views.hand_over),
    desk_page("sales/cancel/", desk_views.cancel_sale),
    desk_page("cars/<int:number>/sell/", following_the_car(desk_views.sell)),
    desk_page("cars/<int:number>/sell/total/", desk_views.running_total),
    desk_page("cars/<int:number>/sizes/", following_the_car(desk_views.change_sizes)),
]

for_organizers = [
    organizer_page("items/", organizer_views.items),
    organizer_page("items/new/", organizer_views.edit_item),
    organizer_page("items/<int:pk>/", organizer_views.edit_item),
    organizer_page("items/<int:pk>/remove/", organizer_views.remove_item),
    organizer_page("items/<int:pk>/winner/", organizer_views.pay_raffle),
    organizer_page("items/payouts/<int:pk>/take-back/", organizer_views.take_back_raffle),
]

urlpatterns = [*for_the_desk, *for_organizers]
