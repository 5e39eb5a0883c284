import pandas as pd
import pytest

from lrcore.i18n import Translator
from lrcore.reviews.alerts.cues import find_alerts
from lrcore.reviews.findings.analysis import Analysis, Selection
from lrcore.reviews.findings.conclusions import conclusions
from lrcore.reviews.findings.record import find
from lrcore.reviews.project import answers, results
from lrcore.reviews.report.summary import findings_json
from lrcore.reviews.report.workbook import workbook
from tests.reviews.findings.shops import scored_frame
from tests.reviews.project.shop import add

EN = Translator("en")
CASES = {
    "safety": "一摸壶身手就发麻|充電的時候冒煙了|游戏性能好，但电池鼓包了|差点把我家点了"
    "|It caught FIRE on day two|孩子的手被夹破了|司机一路对我动手动脚"
    "|插座周围都黑了|漏保一天跳八回|罐头拉环把手指切了|宝宝从推车里翻出来了|安全带卡扣自己弹出来"
    "|凌晨有个男的一直拧我房门|电饭煲的线皮都烤化了|这部手机充电起火了|玩游戏的时候平板冒烟了"
    "|照说明书里的方法用，结果漏电|吹头发的时候被电了|水果刀断了割伤了手|样子很好看，但是插头烧过了",
    "health": "吃完跑了一晚上厕所|飯裡有一隻蟑螂|用完脸肿了|粥里有根头发|拉肚子，太危险了"
    "|I threw up all night|吃完一直闹肚子|都有发霉的迹象"
    "|吃完靠两片氯雷他定才压下去|戴了一天手腕起泡|饺子馅里包着一截电线|橙子吃着一股霉味|掀开枕头有只蜈蚣"
    "|边打游戏边吃，吃出一只蟑螂",
    "legal": "东西不错，再不退差价就打12315|等着收律师函吧|如果不处理我就去告你们|這個遊戲不退款就找消協"
    "|报告出来就告你们|只能找税务局了"
    "|已委托律所处理|已经实名举报|我会拿起法律武器|不解决就往上级部门反映",
    "": "性能爆炸|带漏电保护|用了不过敏|怕漏电才买的|主角最后中毒身亡|之前的充电宝鼓包了才换的"
    "|头发洗完很顺|价格打骨折|苍蝇馆子味道好|315活动买的|吃了没有拉肚子|No sparks or smoke"
    "|房间有股发霉的味道|酒店很旧，设施也发霉了|粘鼠板粘了两只老鼠|门没关好冰箱会报警|我对芒果过敏|重要生活物品"
    "|果子被压伤了，自己看图|开局就被烧伤，游戏太难|读到他骨折那段哭了|客服一针见血|气得我原地爆炸|有点烫手"
    "|夹在耳朵上很舒服|给律师朋友买的礼物|去邮局取的件|汤里有玉米和排骨|",
}
SHOP = pd.DataFrame(
    [
        ("0071", "a***1", "2026-03-01", "5", "很好看，就是用着漏电，我要打12315"),
        ("0072", "a***2", "2026-03-09", "1", "吃完拉肚子"),
        ("0073", "a***3", "", "1", "再不退款就起诉"),
        ("0074", "a***4", "2026-03-05", "5", "好评返现才来的，带漏电保护"),
        ("0075", "a***5", "2026-03-06", "5", "很满意，下次还来"),
    ],
    columns=["订单编号", "用户昵称", "评价时间", "评分", "评价内容"],
)


@pytest.mark.parametrize("kind", CASES)
def test_each_wording_raises_its_own_kind_and_a_near_miss_none(kind):
    texts = CASES[kind].split("|")
    found = find_alerts(texts).set_index("row")["kind"]
    assert {text: found.get(row, "") for row, text in enumerate(texts)} == dict.fromkeys(texts, kind)


def test_no_text_gives_an_empty_table():
    assert list(find_alerts([])) == ["row", "kind", "start", "stop"]


def test_alerts_come_newest_first_with_order_and_customer_whatever_the_stars():
    findings = find(Analysis(scored_frame(SHOP)))
    alerts = findings_json(findings, EN)["alerts"]
    assert [
        (each["alert"], each["order"], each["customer"], each["clause"]) for each in alerts["reviews"]
    ] == [
        ("health", "0072", "a***2", "吃完拉肚子"),
        ("safety", "0071", "a***1", "就是用着漏电"),
        ("legal", "0073", "a***3", "再不退款就起诉"),
    ]
    assert (alerts["safety"], alerts["rewards"]) == (1, 1)
    assert (
        conclusions(findings, EN)[0] == "Act today: 1 safety · 1 illness or foreign objects · 1 legal threat"
    )
    assert find(Analysis(scored_frame(SHOP)), Selection(subject="price")).alerts == findings.alerts


def test_the_workbook_has_the_column_and_both_lists_with_the_users_own_columns():
    sheets = workbook(Analysis(scored_frame(SHOP), handled=[(2, "health")]), None, EN)
    assert sheets["Scored reviews"]["alert"].tolist() == ["safety", "health", "legal", "", ""]
    listed = sheets["Act today"][["订单编号", "handled"]].to_numpy().tolist()
    assert listed == [["0072", "yes"], ["0071", ""], ["0073", ""]]
    assert sheets["Rewards for praise"]["订单编号"].tolist() == ["0074"]


def test_a_tick_outlasts_the_next_export_but_not_a_graver_follow_up(tmp_path, monkeypatch):
    monkeypatch.setenv("LOGITLAB_HOME", str(tmp_path))
    first = SHOP.assign(评价ID=[f"R9000{n}" for n in range(5)], 追评内容="")
    project, _ = add(first)
    waiting = find(results.analysis(project)).alerts.waiting
    answers.handle(project, [(each.id, each.alert) for each in waiting])
    assert find(results.analysis(project)).alerts.waiting == []
    add(first.assign(追评内容=["", "后来锅还冒烟了", "", "", ""])[::-1], "next.csv")
    alerts = find(results.analysis(project)).alerts
    assert ([(each.order, each.alert) for each in alerts.waiting], alerts.handled) == (
        [("0072", "safety")],
        2,
    )


def test_anger_similes_and_dropped_goods_are_no_danger():
    texts = [
        "真是太冒火了",
        "答应给我电饭锅却没寄",
        "蛋糕好似车祸现场",
        "孩子没拿稳摔下去就碎了",
        "用手砸了几下才合上",
    ]
    assert find_alerts(texts).empty
    assert find_alerts(["插头冒火了", "水壶把我电了一下"])["kind"].tolist() == ["safety", "safety"]
