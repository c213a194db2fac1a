accessory_nouns: [ケース, カバー, フィルム, 充電器, イヤーパッド]
