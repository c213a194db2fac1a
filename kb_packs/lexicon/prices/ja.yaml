former_before: [定価, 参考価格, 通常価格, 希望小売価格]
extra_before: [送料, 配送料, +送料, 小計]
extra_after: [以上, 以下, 未満, 引き, オフ, 相当, クーポン]
untaxed_before: [税抜]
