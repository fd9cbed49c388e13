from domain.kernel.memo import lately, per_pack


def test_a_result_is_worked_out_once_for_each_pack_and_arguments():
    asked = []

    @per_pack
    def total(pack, extra, *, times=1):
        asked.append(extra)
        return (sum(pack) + extra) * times

    one, other = [1], [2]

    assert [total(one, 0), total(one, 0), total(other, 0), total(one, 5), total(one, 5, times=2)] == [1, 1, 2, 6, 12]
    assert asked == [0, 0, 5, 5]


def test_a_new_pack_never_gets_the_results_of_one_that_has_gone():
    first = per_pack(lambda pack: pack[0])

    assert [first([number]) for number in range(100)] == list(range(100))


def test_what_was_asked_lately_is_remembered_and_the_rest_is_let_go():
    asked, pack = [], object()
    double = lately(lambda _, number: asked.append(number) or 2 * number)

    assert [double(pack, number) for number in (1, 1, *range(2, 5_000), 1)][-2:] == [9_998, 2]
    assert asked == [*range(1, 5_000), 1]
